import { cut } from "../trajectory/cut";
import type { Action } from "../trajectory/schema";
import type { Turn } from "../trajectory/turn";

type Done = Omit<Action, "result">;

function argument({ args }: Done, name: string): string {
  const value: unknown = typeof args === "object" && args !== null ? Reflect.get(args, name) : undefined;
  if (Array.isArray(value)) return value.filter((item) => typeof item === "string").join(" + ");
  return typeof value === "string" ? value : "";
}

const ARROWS = new Map([
  ["up", "↑"],
  ["down", "↓"],
  ["left", "←"],
  ["right", "→"],
]);

/** What an action does, without where. */
export function describeAction(action: Done): string {
  switch (action.type) {
    case "type":
      return `Type “${argument(action, "text").slice(0, 1000).replaceAll("\n", "↵")}”`;
    case "key":
      return `Press ${argument(action, "keys")}`;
    case "scroll": {
      const direction = argument(action, "direction");
      return `Scroll ${direction} ${ARROWS.get(direction) ?? ""}`;
    }
    default:
      return action.type.charAt(0).toUpperCase() + action.type.slice(1).replaceAll("_", " ");
  }
}

const leaves = (value: unknown): unknown[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(leaves) : [value];

function withObject(action: Done): string {
  const { type, target, points, args, raw } = action;
  const does = describeAction(action).trim();
  const point = points?.at(-1);
  if (["type", "key", "scroll"].includes(type)) return does;
  if (target?.name) return `${does} “${target.name}”`;
  if (point) return `${does} at ${Math.round(point.x * 100)}%, ${Math.round(point.y * 100)}%`;
  const given = leaves(args ?? raw).join(", ");
  return given ? `${does}: ${given}` : does;
}

/** A turn in a few words, such as: Click “19:00”. */
export function describeTurn({ actions, message = "" }: Turn, length = 120): string {
  const words = actions.length > 0 ? actions.map(withObject).join(", ") : `Say “${message}”`;
  return cut(words.replace(/\s+/g, " "), length);
}
