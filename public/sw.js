// Lets the labeling page start while the server is out of reach. The network always comes first, so
// nothing stale is served while online. The page fills the caches: see lib/client/work/offline.

const IMAGE = /^\/api\/v1\/tasks\/[^/]+\/images\/[^/]+$/;
const GATEWAY_ERRORS = [502, 503, 504];

function cacheFor(request) {
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== self.location.origin) return null;
  if (request.mode === "navigate") return pathname.startsWith("/work/") ? "goldstep-shell" : null;
  if (pathname.startsWith("/_next/static/")) return "goldstep-shell";
  return IMAGE.test(pathname) ? "goldstep-images" : null;
}

async function answer(request, cacheName) {
  const response = await fetch(request).catch(() => null);
  if (response && !GATEWAY_ERRORS.includes(response.status)) return response;
  // Without the query, one page serves every pass, and an image stands in for its thumbnail.
  const kept = await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true });
  return kept ?? response ?? Response.error();
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const cacheName = cacheFor(event.request);
  if (cacheName) event.respondWith(answer(event.request, cacheName));
});
