import { z } from "zod";
import { nestsDeeper } from "../nesting";
import { type Turn, turnSchema } from "../trajectory/turn";
import { readTurn, TURN_CHARS } from "./read";
import { TOO_LONG, whyNotBetter } from "./same";

const MAX_DEPTH = 50;
const strictTurn = turnSchema
  .strict()
  .extend({ actions: z.array(turnSchema.shape.actions.element.strict()).max(50) });

/** What is wrong with a value for a field of type `action`, if anything. */
export function whyNotTurn(value: unknown, recorded?: Turn): string | null {
  if (typeof value === "string" && value.length > TURN_CHARS) return TOO_LONG;
  const turn = readTurn(value);
  if (!turn) return 'It takes JSON text such as {"actions": [{"type": "click"}]}.';
  if (nestsDeeper(turn, MAX_DEPTH)) return `An action can be nested at most ${MAX_DEPTH} deep.`;
  const [issue] = strictTurn.safeParse(turn).error?.issues ?? [];
  return issue ? `${issue.path.join(".") || "The action"}: ${issue.message}.` : whyNotBetter(turn, recorded);
}
