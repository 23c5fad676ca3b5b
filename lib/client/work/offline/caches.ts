/** public/sw.js answers from these when the network fails. */
export const SHELL_CACHE = "goldstep-shell";
const IMAGE_CACHE = "goldstep-images";

/** Browsers offer no service worker on plain http, and a development build cannot start offline. */
export const canWorkOffline = (): boolean =>
  process.env.NODE_ENV === "production" && "serviceWorker" in navigator;

export const registerWorker = (): Promise<ServiceWorkerRegistration> =>
  navigator.serviceWorker.register("/sw.js", { scope: "/work/" });

export async function clearOfflineTasks(): Promise<void> {
  if (canWorkOffline()) await Promise.all([caches.delete(IMAGE_CACHE), caches.delete(SHELL_CACHE)]);
}
