// Keeps the standalone app's files for use offline.
import { clientsClaim } from "workbox-core";
import { addRoute, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

// TypeScript's DOM and WebWorker libraries cannot be used together.
declare const self: {
  registration: { scope: string };
  /** `attrition build-app` prepends this. A file whose name contains its hash has no revision. */
  PRECACHE_ENTRIES: { url: string; revision: string | null }[];
};

// There is no skipWaiting: an update starts when every tab has closed, so a running game keeps its version.
precache(self.PRECACHE_ENTRIES);
addRoute();
clientsClaim();
registerRoute(({ url }) => url.href.startsWith(`${self.registration.scope}downloads/`), new CacheFirst());
