import type { Turn } from "../trajectory/turn";
import { turnKey } from "../trajectory/turn-key";
import { TURN_CHARS } from "./read";

export const TOO_LONG = `An action can be at most ${TURN_CHARS.toLocaleString("en")} characters of JSON.`;

const trimmed = ({ actions, message }: Turn): Turn => ({ actions, message: message?.trim() });

/** Why a well-formed turn cannot be given in place of the recorded one. */
export function whyNotBetter(turn: Turn, recorded?: Turn): string | null {
  if (turn.actions.length === 0 && !turn.message?.trim())
    return "Give an action, or what should have been said.";
  if (turn.actions.some(({ type }) => !type.trim())) return "Name the action.";
  if (turn.actions.length > 50) return "A turn can have at most 50 actions.";
  if (recorded && turnKey(trimmed(turn)) === turnKey(trimmed(recorded)))
    return "This is the same as the recorded action.";
  return JSON.stringify(turn).length > TURN_CHARS ? TOO_LONG : null;
}
