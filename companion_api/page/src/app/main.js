// The page's entry point.
import { httpTransport } from "../api/transport.ts";
import { siteManifestJson } from "../state/host.ts";
import { startApp } from "./shell.js";

if (siteManifestJson) {
  import("../standalone/start.ts").then(({ startStandaloneHost }) =>
    startApp(startStandaloneHost(JSON.parse(siteManifestJson))),
  );
} else {
  startApp(httpTransport);
  // Browsers reject the registration on a self-signed certificate, and the page works without it.
  if (location.protocol === "https:") navigator.serviceWorker?.register("worker.js").catch(() => {});
}
