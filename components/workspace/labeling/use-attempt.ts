import { useState } from "react";

export interface Attempt {
  /** Does nothing while an earlier one is under way. */
  attempt(move: () => Promise<void>): void;
  fail(message: string): void;
  pending: boolean;
  error: string | undefined;
}

export function useAttempt(): Attempt {
  const [pending, setPending] = useState(false);
  const [error, fail] = useState<string>();
  function attempt(move: () => Promise<void>): void {
    if (pending) return;
    setPending(true);
    fail(undefined);
    move()
      .catch((cause: Error) =>
        fail(cause instanceof TypeError ? "The server cannot be reached. Try again." : cause.message),
      )
      .finally(() => setPending(false));
  }
  return { attempt, fail, pending, error };
}
