import { registerWorker, SHELL_CACHE } from "./caches";

const isAsset = (url: string): boolean => url.startsWith(`${location.origin}/_next/static/`);

async function addMissing(urls: string[]): Promise<void> {
  const cache = await caches.open(SHELL_CACHE);
  for (const url of urls.filter(isAsset)) if (!(await cache.match(url))) await cache.add(url);
}

/** Keeps this page and the code it loads, now and later, so that it can start without the server. */
export async function keepShell(signal: AbortSignal): Promise<void> {
  const path = location.pathname;
  await registerWorker();
  const page = await fetch(path, { signal, redirect: "error", headers: { accept: "text/html" } });
  if (!page.ok) return;
  const html = new DOMParser().parseFromString(await page.clone().text(), "text/html");
  const assets = Array.from(html.querySelectorAll("script[src]:not([nomodule]), link[href]"), (tag) =>
    String(new URL(tag.getAttribute("src") ?? tag.getAttribute("href") ?? "", location.origin)),
  ).filter(isAsset);

  // Names hold a hash of the content, so one that is unknown means a new build.
  const known = await Promise.all(assets.map((url) => caches.match(url, { cacheName: SHELL_CACHE })));
  if (!known.every(Boolean)) await caches.delete(SHELL_CACHE);

  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const later = new PerformanceObserver((list) => {
    const urls = list.getEntries().map(({ name }) => name);
    if (urls.some(isAsset)) addMissing(urls).catch(() => {});
  });
  if (signal.aborted) return;
  later.observe({ type: "resource" });
  signal.addEventListener("abort", () => later.disconnect());

  await addMissing([...assets, ...loaded]);
  // The page goes in last, so that it is never there without its code.
  await (await caches.open(SHELL_CACHE)).put(path, page);
}
