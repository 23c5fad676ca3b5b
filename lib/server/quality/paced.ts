import type { Work } from "@/lib/domain/quality/work";
import { giveWay } from "../jobs/give-way";

const STRETCH_MS = 8;

/** Runs a computation in short stretches, letting saves through between them. */
export async function paced<Result>(work: Work<Result>): Promise<Result> {
  for (let since = performance.now(); ;) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - since < STRETCH_MS) continue;
    await giveWay();
    since = performance.now();
  }
}
