import { connect } from "./account";
import { forgetUser } from "./identity";
import { clearOfflineTasks } from "./offline/caches";
import { countUnsent } from "./unsent";

/**
 * Sends what it can, and resolves to the number of edits still unsent.
 * If there are none, no task is left on this device.
 */
export async function prepareSignOut(): Promise<number> {
  const account = await connect().catch(() => null);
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
