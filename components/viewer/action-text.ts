import { hideBase64 } from "@/components/text/shorten";
import { parseJson } from "@/components/text/sniff";
import type { ActionView } from "@/lib/domain/trajectory/view";
import { describeAction } from "@/lib/domain/turns/describe";

const CAPTION_CHARS = 60;

/** The words drawn on the screenshot for an action. */
export function captionOf(action: ActionView): string {
  const caption = hideBase64(describeAction(action)).trim();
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
