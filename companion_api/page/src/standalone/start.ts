// Starts the standalone app's worker and its offline cache.
import type { Transport } from "../api/transport.ts";
import type { SiteManifest } from "./protocol.ts";
import { createWorkerTransport } from "./worker_transport.ts";

/** Returns at once. Requests wait for Python, and get an error that names the cause if it cannot start. */
export function startStandaloneHost(manifest: SiteManifest): Transport {
  const { transport, ready } = createWorkerTransport(manifest);
  const failure = ready.then(
    () => {
      // Only now, so that filling the cache does not compete with the download of Python.
      navigator.serviceWorker?.register("standalone-service-worker.js").catch(() => {});
    },
    (error: Error) => ({ detail: `The app could not start (${error.message}). Go online and reload it.` }),
  );
  return async (path, init) => {
    const problem = await failure;
    return problem ? new Response(JSON.stringify(problem), { status: 503 }) : transport(path, init);
  };
}
