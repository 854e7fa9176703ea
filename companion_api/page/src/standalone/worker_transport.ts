// The transport of the standalone app: each request goes to Python in a Web Worker.
import type { Transport } from "../api/transport.ts";
import type { PageMessage, SiteManifest, WorkerMessage } from "./protocol.ts";

type ResponseMessage = Extract<WorkerMessage, { id: number }>;

const NULL_BODY_STATUSES = [204, 205, 304];

/** Starts the worker. Requests wait until `ready` resolves; it rejects if Python cannot start. */
export function createWorkerTransport(manifest: SiteManifest): { transport: Transport; ready: Promise<void> } {
  const worker = new Worker(new URL("./python_worker.ts", import.meta.url), { type: "module" });
  const sendMessage = (message: PageMessage, transfer: Transferable[] = []) => worker.postMessage(message, transfer);
  const receivers = new Map<number, (message: ResponseMessage) => void>();
  let lastId = 0;
  let spareBuffer = new ArrayBuffer(0);

  /** Camera frames pass to and fro in one buffer. A new one for each would leave 30 MB of garbage a second. */
  function copyBody(body?: BodyInit | null): ArrayBuffer | Promise<ArrayBuffer> {
    if (!(body instanceof Uint8Array)) return new Response(body).arrayBuffer();
    const buffer = spareBuffer.byteLength === body.length ? spareBuffer : new ArrayBuffer(body.length);
    spareBuffer = new ArrayBuffer(0);
    new Uint8Array(buffer).set(body);
    return buffer;
  }

  const ready = new Promise<void>((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "the worker's script could not be loaded"));
    worker.onmessage = ({ data: message }: MessageEvent<WorkerMessage>) => {
      if (message.type === "ready") resolve();
      else if (message.type === "failed") reject(new Error(message.cause));
      else if (message.type === "spare") spareBuffer = message.buffer;
      else receivers.get(message.id)?.(message);
    };
  });
  sendMessage({ type: "start", baseUrl: new URL(".", document.baseURI).href, manifest });

  const transport: Transport = async (path, { method = "GET", headers, body, signal }) => {
    const [content] = await Promise.all([copyBody(body), ready]);
    signal?.throwIfAborted();
    const id = ++lastId;
    return new Promise((resolve, reject) => {
      let controller: ReadableStreamDefaultController<Uint8Array>;
      let hasStarted = false;
      const removeReceiver = () => {
        signal?.removeEventListener("abort", abortRequest);
        return receivers.delete(id);
      };
      const cancelRequest = () => void (removeReceiver() && sendMessage({ type: "cancel", id }));
      const abortRequest = () => {
        cancelRequest();
        controller.error(signal?.reason);
        reject(signal?.reason);
      };
      const stream = new ReadableStream<Uint8Array>({
        start(newController) {
          controller = newController;
        },
        cancel: cancelRequest,
      });
      signal?.addEventListener("abort", abortRequest);
      receivers.set(id, (message) => {
        // A second status reports an error in the middle of a stream.
        if (message.type === "end" || (message.status && hasStarted)) {
          removeReceiver();
          return controller.close();
        }
        if (message.status) {
          hasStarted = true;
          resolve(new Response(NULL_BODY_STATUSES.includes(message.status) ? null : stream, message));
        }
        if (message.body?.length) controller.enqueue(message.body);
      });
      const contentType = new Headers(headers).get("Content-Type") ?? "";
      sendMessage({ type: "request", id, method, target: `/api${path}`, contentType, body: content }, [content]);
    });
  };
  return { transport, ready };
}
