import { accountOf, connect } from "./account";
import { forgetUser, lastUser } from "./identity";
import { clearOfflineTasks } from "./offline/caches";
import { countUnsent } from "./unsent";

/**
 * Sends what it can, and resolves to the number of edits still unsent.
 * If there are none, no task is left on this device.
 */
export async function prepareSignOut(): Promise<number> {
  const user = lastUser();
  // A sign-in that has run out still leaves its owner's tasks and edits here.
  const account = await connect().catch(() => (user ? accountOf(user) : null));
  if (account) {
    await account.sender.flush().catch(() => {});
    const unsent = countUnsent(account.outbox.entries);
    if (unsent > 0) return unsent;
    await account.device.clearTasks().catch(() => {});
  }
  forgetUser();
  await clearOfflineTasks();
  return 0;
}
