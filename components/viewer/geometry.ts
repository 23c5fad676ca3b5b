import type { Box, Point } from "@/lib/domain/trajectory/schema";
import type { ActionView } from "@/lib/domain/trajectory/view";

/** How far a screenshot is enlarged, and the point of it that is in the middle of the stage. */
export interface Zoom extends Point {
  scale: number;
}

export const FIT: Zoom = { scale: 1, x: 0.5, y: 0.5 };
const MAX_SCALE = 8;
const AROUND_POINT = 0.08;

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));
export const percent = (fraction: number): string => `${fraction * 100}%`;

export function zoomTo(centre: Point, wanted: number): Zoom {
  const scale = clamp(wanted, 1, MAX_SCALE);
  const margin = 0.5 / scale;
  return { scale, x: clamp(centre.x, margin, 1 - margin), y: clamp(centre.y, margin, 1 - margin) };
}

/** Zooms so that the anchor stays where it is on the stage. */
export function zoomAbout(zoom: Zoom, anchor: Point, factor: number): Zoom {
  const scale = clamp(zoom.scale * factor, 1, MAX_SCALE);
  const ratio = zoom.scale / scale;
  return zoomTo(
    { x: anchor.x + (zoom.x - anchor.x) * ratio, y: anchor.y + (zoom.y - anchor.y) * ratio },
    scale,
  );
}

export function pan(zoom: Zoom, dx: number, dy: number): Zoom {
  return zoomTo({ x: zoom.x + dx, y: zoom.y + dy }, zoom.scale);
}

/** The box with these corners, cut to the image. */
export function boxBetween(a: Point, b: Point): Box {
  const x = clamp(Math.min(a.x, b.x), 0, 1);
  const y = clamp(Math.min(a.y, b.y), 0, 1);
  return { x, y, width: clamp(Math.max(a.x, b.x), 0, 1) - x, height: clamp(Math.max(a.y, b.y), 0, 1) - y };
}

export function boxStyle({ x, y, width, height }: Box): Record<"left" | "top" | "width" | "height", string> {
  return { left: percent(x), top: percent(y), width: percent(width), height: percent(height) };
}

/** What a step acted on: its first placed action, passing over a move that only leads up to another. */
export function targetOf(actions: ActionView[]): { point: Point; box: Box } | undefined {
  const placed = actions.filter(({ points, target }) => points?.length || target?.box);
  const action = placed.find(({ type }) => type !== "move") ?? placed[0];
  const box = action?.target?.box;
  const point = action?.points?.[0] ?? (box && { x: box.x + box.width / 2, y: box.y + box.height / 2 });
  if (!point) return undefined;
  const corner = (sign: number): Point => ({
    x: point.x + (sign * AROUND_POINT) / 2,
    y: point.y + (sign * AROUND_POINT) / 2,
  });
  return { point, box: box ?? boxBetween(corner(-1), corner(1)) };
}
