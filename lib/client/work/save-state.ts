import type { Account } from "./account";
import { countUnsent } from "./unsent";

export interface SaveState {
  state: "saved" | "saving" | "offline" | "signed-out" | "failed";
  /** How many edits wait on this device. Counted only while they cannot be sent. */
  unsent: number;
  reason?: string;
}

export function saveStateOf({ outbox, sender }: Account, passId: string | undefined): SaveState {
  const trouble = sender.trouble.get();
  const unsent = trouble ? countUnsent(outbox.entries) : 0;
  const isWaiting = outbox.entries.length > 0;
  if (trouble && !outbox.durable)
    return { state: "failed", unsent, reason: "This browser cannot keep your edits. Leave this tab open." };
  if (trouble?.problem.status === 401) return { state: "signed-out", unsent };
  if (trouble?.problem.code === "offline") return { state: "offline", unsent };
  if (trouble && isWaiting) return { state: "failed", unsent, reason: `${trouble.message} Trying again.` };
  if (isWaiting) return { state: "saving", unsent };

  const turnedDown = outbox.notices
    .get()
    .find(({ pass, marks = {}, subgoals }) => pass.id === passId && (subgoals || Object.keys(marks).length));
  return turnedDown ? { state: "failed", unsent, reason: turnedDown.message } : { state: "saved", unsent };
}
