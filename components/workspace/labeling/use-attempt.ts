import { useRef, useState } from "react";
import { useStateFor } from "@/lib/client/use-state-for";

export interface Attempt {
  /** Does nothing while an earlier one is under way. */
  attempt(move: () => Promise<void>): void;
  fail(message: string): void;
  pending: boolean;
  error: string | undefined;
}

/** Most moves are over at once, and a spinner for those would only cost two renders. */
const SPINNER_AFTER_MS = 100;

/** An error lasts until the next attempt, or until `subject` changes. */
export function useAttempt(subject?: string): Attempt {
  const busy = useRef(false);
  const [pending, setPending] = useState(false);
  const [error, fail] = useStateFor<string | undefined>(subject, () => undefined);
  function attempt(move: () => Promise<void>): void {
    if (busy.current) return;
    busy.current = true;
    if (error) fail(undefined);
    let slow = false;
    const spinner = setTimeout(() => setPending((slow = true)), SPINNER_AFTER_MS);
    move()
      .catch((cause: Error) =>
        fail(cause instanceof TypeError ? "The server cannot be reached. Try again." : cause.message),
      )
      .finally(() => {
        clearTimeout(spinner);
        busy.current = false;
        if (slow) setPending(false);
      });
  }
  return { attempt, fail, pending, error };
}
