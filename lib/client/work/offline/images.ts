import type { Marks } from "@/lib/domain/cells/cell";
import type { RunView } from "@/lib/domain/trajectory/view";
import { IMAGE_CACHE } from "./caches";

/** For each task, so that a run of thousands of screenshots does not fill the disk or the line. */
const KEPT = { images: 100, bytes: 50 * 1024 ** 2 };
const STEPS_BEHIND = 3;
/** Between downloads, so that they leave the processor and the line to the step on screen. */
const PAUSE_MS = 250;

/** The images that the person will need next: those from just before the last marked step. */
export function wantedImages(run: RunView, marks: Marks): string[] {
  const reached = Object.keys(marks).reduce(
    (last, path) =>
      path.startsWith("steps.") ? Math.max(last, parseInt(path.slice("steps.".length))) : last,
    0,
  );
  const from = Math.max(0, Math.min(reached - STEPS_BEHIND, run.steps.length - KEPT.images / 2));
  const images = [
    ...run.context.flatMap(({ images = [] }) => images),
    ...run.steps
      .slice(from, from + KEPT.images)
      .flatMap(({ before, after, context = [], actions }) => [
        before,
        after,
        ...context.flatMap(({ images = [] }) => images),
        ...actions.flatMap(({ result }) => result?.images ?? []),
      ]),
  ];
  const urls = images.flatMap((image) => (image && "url" in image ? [image.url] : []));
  return [...new Set(urls)].slice(0, KEPT.images);
}

/** Leaves the cache with these tasks' images and no others. One at a time, behind what is on screen. */
export async function keepImages(tasks: string[][], signal: AbortSignal): Promise<void> {
  const cache = await caches.open(IMAGE_CACHE);
  const wanted = new Set(tasks.flat().map((url) => String(new URL(url, location.origin))));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);

  for (const urls of tasks) {
    let bytes = 0;
    for (const url of urls) {
      if (signal.aborted || bytes > KEPT.bytes) break;
      const kept = await cache.match(url);
      const response = kept ?? (await fetch(url, { signal, priority: "low" }));
      if (!response.ok) continue;
      bytes += Number(response.headers.get("content-length"));
      if (kept) continue;
      await cache.put(url, response);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}
