import type { StepView } from "@/lib/domain/trajectory/view";
import type { Size } from "@/lib/domain/turns/coordinates";
import type { TurnAction } from "@/lib/domain/turns/places";
import { rewrite } from "@/lib/domain/turns/rewrite";

/** An action while it is edited: the one that it started from, and what is in its two boxes. */
export interface Call {
  base: TurnAction;
  type: string;
  text: string;
}

/** What a call's second box holds. */
export type Box = "Text" | "Command" | "Arguments";

const argsOf = ({ args }: TurnAction): Record<string, unknown> =>
  typeof args === "object" ? { ...args } : {};

export function boxOf(base: TurnAction): Box {
  if (base.type === "type" && typeof argsOf(base).text === "string") return "Text";
  return typeof (base.args ?? base.raw) === "string" ? "Command" : "Arguments";
}

export function callOf(base: TurnAction): Call {
  const line = JSON.stringify(base.args ?? {}, null, 2);
  const texts = {
    Text: argsOf(base).text,
    Command: base.args ?? base.raw,
    Arguments: line.length < 60 ? line.replace(/\n */g, " ") : line,
  };
  return { base, type: base.type, text: String(texts[boxOf(base)]) };
}

/** The action that a call now stands for, or what is wrong with its arguments. */
export function actionOf(
  { base, type: typed, text }: Call,
  step: StepView,
  size?: Size,
): TurnAction | string {
  const type = typed.trim();
  const untouched = text === callOf(base).text;
  if (untouched || boxOf(base) === "Command") {
    if (base.args !== undefined) return rewrite(base, type, untouched ? base.args : text, step, size);
    return untouched ? { ...base, type } : { type, raw: text };
  }
  if (boxOf(base) === "Text") {
    // Importers keep the text under the call's own name as well.
    const args = argsOf(base);
    const entries = Object.entries(args).map(([key, value]) => [
      key,
      value === args.text && /^(text|message)$/.test(key) ? text : value,
    ]);
    return rewrite(base, type, Object.fromEntries(entries), step, size);
  }
  try {
    return rewrite(base, type, JSON.parse(text), step, size);
  } catch (error) {
    return `This is not valid JSON. ${error instanceof SyntaxError ? error.message : ""}`;
  }
}
