import type { Point, Step } from "@/lib/domain/trajectory/schema";
import { asNumber, asObject } from "../json";

export type Direction = "up" | "down" | "left" | "right";

/** The last known position of the mouse, carried from one action to the next. */
export interface Mouse {
  at?: Point;
}

/** Reads `[x, y]` or `{x, y}`. */
export function toPoint(value: unknown): Point | undefined {
  const [x, y] = (Array.isArray(value) ? value : [asObject(value).x, asObject(value).y]).map(asNumber);
  return x === undefined || y === undefined ? undefined : { x, y };
}

/** The points of an action that happens at `point`, or else wherever the mouse is. */
export function pointAt(mouse: Mouse, point: Point | undefined): Point[] | undefined {
  mouse.at = point ?? mouse.at;
  return mouse.at && [mouse.at];
}

/** The points of a drag. One that names only its end starts where the mouse is. */
export function dragAlong(mouse: Mouse, path: (Point | undefined)[]): Point[] | undefined {
  const given = path.filter((point) => point !== undefined);
  const points = given.length === 1 && mouse.at ? [mouse.at, ...given] : given;
  mouse.at = given.at(-1);
  return points.length > 0 ? points : undefined;
}

export function clickType(button: unknown, clicks: unknown): string {
  const name = typeof button === "string" ? button.toLowerCase() : "";
  if (name === "right" || name === "secondary") return "right_click";
  if (name === "middle" || name === "wheel") return "middle_click";
  return clicks === 2 ? "double_click" : clicks === 3 ? "triple_click" : "click";
}

/** Positive amounts scroll down and to the right. */
export function scrollDirection(right = 0, down = 0): Direction | undefined {
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "right" : "left";
  return down === 0 ? undefined : down > 0 ? "down" : "up";
}

/** Reads `["ctrl", "c"]` or `"ctrl+c"`. */
export function toKeys(value: unknown): string[] {
  const keys = typeof value === "string" ? value.split(/(?<=[^+])\+(?=.)/) : [value].flat(2);
  return keys.filter((key) => typeof key === "string");
}

/** The screen after one step is the screen before the next, whichever of the two the format records. */
export function shareScreens(steps: Step[]): void {
  steps.forEach((step, index) => {
    const next = steps[index + 1];
    if (!next) return;
    step.after ??= next.before;
    next.before ??= step.after;
  });
}
