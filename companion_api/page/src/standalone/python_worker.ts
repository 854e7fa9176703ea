// The Web Worker that runs the companion in Pyodide. Its Python side is companion_api/browser/worker.py.
import type { PyodideAPI } from "pyodide";
import { fetchBytes, fetchBytesSynchronously, startPython, unpackBundle } from "./bundles.ts";
import { PageStore } from "./page_store.ts";
import type { PageMessage, SiteManifest, WorkerMessage } from "./protocol.ts";
import { loadVision } from "./vision.ts";

interface PythonWorker {
  refresh_storage(): Promise<void>;
  start_request(id: number, method: string, target: string, contentType: string, body: ArrayBuffer): void;
  cancel_request(id: number): void;
}

const sendMessage = (message: WorkerMessage, transfer: Transferable[] = []) => postMessage(message, { transfer });

/** The services that Python calls. */
class Runtime {
  readonly store: PageStore;
  readonly manifest: SiteManifest;
  readonly pyodide: PyodideAPI;
  private readonly baseUrl: string;

  constructor(pyodide: PyodideAPI, baseUrl: string, manifest: SiteManifest) {
    [this.pyodide, this.baseUrl, this.manifest] = [pyodide, baseUrl, manifest];
    // Each subpath of a host has its own database, so that two published copies do not share one.
    this.store = new PageStore(`attrition ${new URL(baseUrl).pathname}`, () => worker?.refresh_storage());
  }

  fetchFile(path: string): Promise<ArrayBuffer> {
    return fetchBytes(this.baseUrl + path);
  }

  loadBundleSynchronously(name: string): void {
    unpackBundle(this.pyodide, fetchBytesSynchronously(this.baseUrl + this.manifest.bundles[name]));
  }

  /** Resolves to what `scanner.browser.backend.BrowserBackend` calls. */
  loadVision() {
    return loadVision(this.pyodide, this.baseUrl, this.manifest);
  }

  sendPart(id: number, status: number | undefined, headers: [string, string][], body?: Uint8Array): void {
    sendMessage({ type: "part", id, status, headers, body });
  }

  endResponse(id: number): void {
    sendMessage({ type: "end", id });
  }
}

let worker: PythonWorker | undefined;

async function startWorker(baseUrl: string, manifest: SiteManifest): Promise<void> {
  const runtime = new Runtime(await startPython(baseUrl, manifest), baseUrl, manifest);
  worker = runtime.pyodide.pyimport("companion_api.browser.worker").Worker(runtime);
  // For the browser's console, and for the tests and benchmarks of the scanner.
  Object.assign(self, { runtime });
  sendMessage({ type: "ready" });
}

self.onmessage = ({ data: message }: MessageEvent<PageMessage>) => {
  if (message.type === "start") {
    startWorker(message.baseUrl, message.manifest).catch((error) =>
      sendMessage({ type: "failed", cause: `${error}`.trim().split("\n").at(-1) ?? "" }),
    );
  } else if (message.type === "request") {
    worker?.start_request(message.id, message.method, message.target, message.contentType, message.body);
    sendMessage({ type: "spare", buffer: message.body }, [message.body]);
  } else {
    worker?.cancel_request(message.id);
  }
};
