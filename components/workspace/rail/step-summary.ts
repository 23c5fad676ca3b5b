import { hideBase64 } from "@/components/text/shorten";
import { captionOf } from "@/components/viewer/action-text";
import type { ActionView, StepView } from "@/lib/domain/trajectory/view";

const DETAIL_CHARS = 120;

/** The words among an action's arguments that say most, such as a query or a path, and not a mode. */
function firstText({ args }: ActionView): string | undefined {
  const values: unknown[] = typeof args === "object" && args !== null ? Object.values(args).flat() : [args];
  const texts = values.filter((value) => typeof value === "string");
  return texts.find((text) => /[^a-z_]/.test(text)) ?? texts[0];
}

/** A step in a few words: what it did, and to what. */
export function summarise({ actions, message, reasoning }: StepView): { title: string; detail: string } {
  // A move or a wait only prepares what the step is about.
  const action = actions.find(({ type }) => type !== "move" && type !== "wait") ?? actions[0];
  // Long reasoning opens by describing the screen, and ends with the decision.
  const decision = reasoning?.slice(-1000).trim().split("\n\n").at(-1);
  const caption = action ? captionOf(action) : message ? "Message" : "No action";
  const argument = action && firstText(action);
  const spelt = action?.points?.length || ["type", "key", "scroll"].includes(action?.type ?? "");
  const detail = action?.target?.name || (!spelt && argument) || message || decision || "";
  return {
    // Not "+1", which reads as a label.
    title: actions.length > 1 ? `${caption} and ${actions.length - 1} more` : caption,
    detail: hideBase64(detail.slice(0, 1000))
      .replace(/[*#`\s]+/g, " ")
      .trim()
      .slice(0, DETAIL_CHARS),
  };
}
