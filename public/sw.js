// Lets the labeling page start while the server is out of reach. The network always comes first, so
// nothing stale is served while online. The page says what to keep: see lib/client/work/offline.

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

const BYTES_A_TASK = 50 * 1024 ** 2;
/** Between downloads, so that they leave the processor and the line to the step on screen. */
const PAUSE_MS = 250;
let latest = null;

/** `tasks` holds a list of image addresses for each task. A newer message ends the work. */
async function keepImages(tasks) {
  const cache = await caches.open("goldstep-images");
  const wanted = new Set(tasks.flat().map((url) => String(new URL(url, self.location.origin))));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);

  for (const urls of tasks) {
    let bytes = 0;
    for (const url of urls) {
      if (latest !== tasks || bytes > BYTES_A_TASK) break;
      const kept = await cache.match(url);
      const response = kept ?? (await fetch(url, { priority: "low" }));
      bytes += Number(response.headers.get("content-length"));
      if (kept || !response.ok) continue;
      await cache.put(url, response);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}

self.addEventListener("message", (event) => {
  latest = event.data.keep;
  // Offline, the next message will try again.
  if (latest) event.waitUntil(keepImages(latest).catch(() => {}));
});
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const cacheName = cacheFor(event.request);
  if (cacheName) event.respondWith(answer(event.request, cacheName));
});
