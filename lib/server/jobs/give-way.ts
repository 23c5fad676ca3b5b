import { setImmediate } from "node:timers/promises";

const QUIET_TURNS = 20;
const QUIET_TURN_MS = 1;
const LONGEST_WAIT_MS = 250;

/**
 * Waits until the event loop has nothing else to do. The embedded database works on this thread,
 * and a save takes several turns of the loop, so one turn a page would make it wait for several pages.
 */
export async function giveWay(): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  for (let quiet = 0; quiet < QUIET_TURNS && performance.now() < deadline;) {
    const start = performance.now();
    await setImmediate();
    quiet = performance.now() - start < QUIET_TURN_MS ? quiet + 1 : 0;
  }
}
