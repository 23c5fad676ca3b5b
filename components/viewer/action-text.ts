import { hideBase64 } from "@/components/text/shorten";
import { parseJson } from "@/components/text/sniff";
import type { ActionView } from "@/lib/domain/trajectory/view";

const CAPTION_CHARS = 60;

function argument({ args }: ActionView, name: string): string {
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

function describe(action: ActionView): string {
  switch (action.type) {
    case "type":
      return `Type “${hideBase64(argument(action, "text").slice(0, 1000)).replaceAll("\n", "↵")}”`;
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

/** The words drawn on the screenshot for an action. */
export function captionOf(action: ActionView): string {
  const caption = describe(action).trim();
  return caption.length > CAPTION_CHARS ? `${caption.slice(0, CAPTION_CHARS)}…` : caption;
}

/** The action as executed, unless that only spells its arguments again. */
export function distinctRaw({ raw, args }: ActionView): string | undefined {
  if (!raw || raw === args) return undefined;
  const parsed = parseJson(raw);
  return parsed && JSON.stringify(parsed) === JSON.stringify(args) ? undefined : raw;
}

export function hasArguments({ args }: ActionView): boolean {
  return typeof args === "object" ? args !== null && Object.keys(args).length > 0 : args !== undefined;
}
