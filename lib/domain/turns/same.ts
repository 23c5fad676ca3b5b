import type { Turn } from "../trajectory/turn";
import { turnKey } from "../trajectory/turn-key";

const trimmed = ({ actions, message }: Turn): Turn => ({ actions, message: message?.trim() });

/** Why a well-formed turn cannot be given in place of the recorded one. */
export function whyNotBetter(turn: Turn, recorded?: Turn): string | null {
  if (turn.actions.length === 0 && !turn.message?.trim())
    return "Give an action, or what should have been said.";
  if (turn.actions.some(({ type }) => !type.trim())) return "Name the action.";
  return recorded && turnKey(trimmed(turn)) === turnKey(trimmed(recorded))
    ? "This is the same as the recorded action."
    : null;
}
