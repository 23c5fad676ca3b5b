import type { Turn } from "../trajectory/turn";

export const TURN_CHARS = 20_000;

/** The turn in a cell of type `action`. It needs no zod, as the server checked the rest with `whyNotTurn`. */
export function readTurn(value: unknown): Turn | null {
  try {
    const turn = JSON.parse(value as string) as Turn;
    return turn.actions.every(({ type }) => typeof type === "string") ? turn : null;
  } catch {
    return null;
  }
}
