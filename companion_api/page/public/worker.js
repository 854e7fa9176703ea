// A network-first service worker, so that the page opens while the server is unreachable. It never caches the API.
const CACHE_NAME = "page";
const API_URL = new URL("api/", self.registration.scope).href;

async function fetchWithCacheFallback(request) {
  const cache = await caches.open(CACHE_NAME);
  try {
    const response = await fetch(request);
    if (response.ok) cache.put(request, response.clone());
    return response;
  } catch {
    return (await cache.match(request)) ?? Response.error();
  }
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(API_URL)) event.respondWith(fetchWithCacheFallback(event.request));
});
