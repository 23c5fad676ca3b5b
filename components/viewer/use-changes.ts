import { useEffect, useState } from "react";
import type { Box } from "@/lib/domain/trajectory/schema";
import { changedRegions } from "./changed-regions";

const SAMPLE = { width: 480, height: 288 };
/** Someone stepping quickly never pays for a comparison. */
const PAUSE_MS = 150;

export type Changes = Box[] | "comparing" | "failed";

async function sample(url: string, signal: AbortSignal): Promise<ImageData> {
  // A blob, unlike an element, is decoded and scaled off the main thread.
  const blob = await (await fetch(url, { signal })).blob();
  const { width, height } = SAMPLE;
  const bitmap = await createImageBitmap(blob, {
    resizeWidth: width,
    resizeHeight: height,
    resizeQuality: "medium",
  });
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("No canvas to compare on.");
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

export function useChanges(before?: string, after?: string): Changes | undefined {
  const [found, setFound] = useState<{ before: string; after: string; changes: Changes }>();
  useEffect(() => {
    if (!before || !after) return;
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(async () => {
      const changes = await Promise.all([sample(before, signal), sample(after, signal)]).then(
        (pair) => changedRegions(...pair),
        () => "failed" as const,
      );
      if (!signal.aborted) setFound({ before, after, changes });
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [before, after]);
  if (!before || !after) return undefined;
  return found?.before === before && found.after === after ? found.changes : "comparing";
}
