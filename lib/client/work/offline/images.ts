import type { Marks } from "@/lib/domain/cells/cell";
import type { RunView } from "@/lib/domain/trajectory/view";
import { registerWorker } from "./caches";

/** For each task, so that a run of thousands of screenshots does not fill the disk or the line. */
const KEPT_IMAGES = 100;
const STEPS_BEHIND = 3;

/** The images that the person will need next: those from just before the last marked step. */
export function wantedImages(run: RunView, marks: Marks): string[] {
  const reached = Object.keys(marks).reduce(
    (last, path) =>
      path.startsWith("steps.") ? Math.max(last, parseInt(path.slice("steps.".length))) : last,
    0,
  );
  const from = Math.max(0, Math.min(reached - STEPS_BEHIND, run.steps.length - KEPT_IMAGES / 2));
  const images = [
    ...run.context.flatMap(({ images = [] }) => images),
    ...run.steps
      .slice(from, from + KEPT_IMAGES)
      .flatMap(({ before, after, context = [], actions }) => [
        before,
        after,
        ...context.flatMap(({ images = [] }) => images),
        ...actions.flatMap(({ result }) => result?.images ?? []),
      ]),
  ];
  const urls = images.flatMap((image) => (image && "url" in image ? [image.url] : []));
  return [...new Set(urls)].slice(0, KEPT_IMAGES);
}

/**
 * Has the service worker keep these tasks' images and no others. Fetched from the page,
 * each would push the decoded picture of the same address out of the browser's memory.
 */
export async function keepImages(tasks: string[][], signal: AbortSignal): Promise<void> {
  const { active, waiting, installing } = await registerWorker();
  const worker = active ?? waiting ?? installing;
  if (signal.aborted) return;
  worker?.postMessage({ keep: tasks });
  signal.addEventListener("abort", () => worker?.postMessage({ keep: null }));
}
