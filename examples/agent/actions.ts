import type { Action } from "@/lib/domain/trajectory/schema";
import { round, type Screen, SCROLL, VIEWPORT } from "../browser";
import type { Move } from "./move";

const key = (...keys: string[]): Action => ({ type: "key", raw: `key("${keys.join("+")}")`, args: { keys } });

/** A move as mouse and keyboard actions. Where its control is out of view, they scroll toward it. */
export function actionsFor(
  { control, text, message }: Pick<Move, "control" | "text" | "message">,
  { elements, scroll, typed }: Screen,
): Action[] {
  if (message) return [];
  const target = elements.find(({ id }) => id === control);
  if (!target)
    return [
      {
        type: "scroll",
        raw: `scroll(0, ${scroll ? -SCROLL : SCROLL})`,
        args: { direction: scroll ? "up" : "down", amount: SCROLL },
        points: [{ x: 0.5, y: 0.5 }],
      },
    ];
  const { box } = target;
  const point = { x: round(box.x + box.width / 2), y: round(box.y + box.height / 2) };
  const [x, y] = [Math.round(point.x * VIEWPORT.width), Math.round(point.y * VIEWPORT.height)];
  const click: Action = { type: "click", raw: `click(${x}, ${y})`, args: { x, y }, points: [point], target };
  if (!text) return [click];
  return [
    click,
    ...(typed ? [key("ControlOrMeta", "a")] : []),
    { type: "type", raw: `type(${JSON.stringify(text)})`, args: { text }, target },
    key("Enter"),
  ];
}
