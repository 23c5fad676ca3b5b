import type { Action, Box, Point } from "@/lib/domain/trajectory/schema";
import { toPoint } from "../../gui/vocabulary";
import { asNumber, asObject, type JsonObject } from "../../json";

export type Size = Pick<Box, "width" | "height">;

function toSize(value: unknown): Size | undefined {
  const [width = 0, height = 0] = [asObject(value).width, asObject(value).height].map(asNumber);
  return width > 0 && height > 0 ? { width, height } : undefined;
}

/** The part of a rectangle that is on the screen, as fractions of it. */
function toBox(corner?: Point, size?: Size, screen?: Size): Box | undefined {
  if (!corner || !size || !screen) return undefined;
  const clamp = (value: number): number => Math.min(1, Math.max(0, value));
  const [x, y] = [clamp(corner.x / screen.width), clamp(corner.y / screen.height)];
  const width = clamp((corner.x + size.width) / screen.width) - x;
  const height = clamp((corner.y + size.height) / screen.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

const MAY_SCROLL = /scroll|find_text|evaluate|^key$/;

/**
 * Places elements on their screenshots. Newer files measure an element from the top of the page and do not
 * say how far it was scrolled, so such a box is drawn only around a recorded click or on an unscrolled page.
 */
export class Boxes {
  #url?: string;
  #scrolled = false;

  /** Call once for each screenshot, before its actions. */
  visit(url: string | undefined, actionsSince: Action[]): void {
    const returned = actionsSince.some(({ type }) => /go_back|switch/.test(type));
    if (url !== this.#url) this.#scrolled = returned || Boolean(url?.includes("#"));
    else this.#scrolled ||= actionsSince.some(({ type }) => MAY_SCROLL.test(type));
    this.#url = url;
  }

  place(element: JsonObject, clicked: Point | undefined, screen: Size | undefined): Box | undefined {
    const onScreen = asObject(element.viewport_coordinates);
    if (onScreen.top_left)
      return toBox(toPoint(onScreen.top_left), toSize(onScreen), toSize(element.viewport_info) ?? screen);
    const [corner, size] = [toPoint(element.bounds), toSize(element.bounds)];
    if (!corner || !size || !screen) return undefined;
    const known = !this.#scrolled;
    // To reach an element below the fold, the browser scrolls.
    if (corner.y + size.height > screen.height) this.#scrolled = true;
    if (known) return toBox(corner, size, screen);
    return clicked && toBox({ x: corner.x, y: clicked.y - size.height / 2 }, size, screen);
  }
}
