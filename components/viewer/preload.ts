import { preloadText } from "@/components/text/rich-text";
import type { ImageView, RunView } from "@/lib/domain/trajectory/view";

/** About 100 MB of decoded 1080p screenshots, however long the run. */
const KEPT_IMAGES = 12;
const NEIGHBOURS = [0, 1, 2, -1, 3];

// Holding the element is what keeps the browser from dropping the picture.
const kept = new Map<string, HTMLImageElement>();

export function urlOf(image: ImageView | undefined): string | undefined {
  return image && "url" in image ? image.url : undefined;
}

const REHEARSAL_MS = 100;
let wings: HTMLElement | undefined;

/** Without a graphics card, a picture is scaled when it is first drawn. Drawing one pixel of it does that early. */
function rehearse(image: HTMLImageElement): void {
  const width = document.querySelector("img[data-side]")?.clientWidth;
  if (!width || kept.get(image.getAttribute("src") ?? "") !== image) return;
  if (!wings) {
    wings = document.body.appendChild(document.createElement("div"));
    wings.className =
      "pointer-events-none fixed top-0 left-0 size-px overflow-hidden opacity-1 contain-strict";
  }
  wings.append(Object.assign(image, { alt: "", width, className: "absolute top-0 left-0 max-w-none" }));
  setTimeout(() => image.remove(), REHEARSAL_MS);
}

export function warmImage(url: string | undefined): void {
  if (!url) return;
  const known = kept.get(url);
  const image = known ?? Object.assign(new Image(), { src: url });
  kept.delete(url);
  kept.set(url, image);
  if (!known)
    image.decode().then(
      () => rehearse(image),
      () => kept.delete(url),
    );
  for (const oldest of kept.keys()) {
    if (kept.size <= KEPT_IMAGES) break;
    kept.delete(oldest);
  }
}

function warmStep(run: RunView, index: number): void {
  const step = run.steps[index];
  if (!step) return;
  warmImage(urlOf(step.before) ?? urlOf(step.after));
  for (const text of [step.reasoning, step.message]) if (text) preloadText({ text });
  for (const { raw } of step.actions) if (raw) preloadText({ text: raw, kind: "code" });
}

export function preloadAround(run: RunView, index: number): void {
  for (const offset of NEIGHBOURS) warmStep(run, index + offset);
  for (const offset of [0, 1]) warmImage(urlOf(run.steps[index + offset]?.after));
}

/** Fetches and decodes what the first steps of a run will show. */
export function preloadRun(run: RunView): void {
  for (const index of [0, 1]) warmStep(run, index);
}
