import { connect } from "./account";
import { anyoneHasUnsent } from "./device-store";
import { lastUser } from "./identity";

const ASK_AGAIN_MS = 3000;

/** Sends what an earlier visit left unsent, as soon as its owner is signed in. */
export async function drainOutbox(): Promise<void> {
  const unsent = await anyoneHasUnsent().catch(() => false);
  // Connecting also corrects the remembered person, whose tasks would otherwise open offline.
  if (!unsent && !lastUser()) return;
  try {
    await connect();
  } catch {
    if (unsent) setTimeout(() => void drainOutbox(), ASK_AGAIN_MS);
  }
}
