import type { Run } from "@/lib/domain/agents/facts";
import { db, type Sql } from "../db/client";
import { goldDigest, isGold, readFacts } from "./gold-facts";

/** Long enough for a lead to go through a report's filters and lists. */
const KEEP_MS = 5 * 60_000;
const MOST_RUNS = 150_000;

const kept = new Map<string, { runs: Run[]; expiry: NodeJS.Timeout }>();

/** `readFacts`, remembered under a digest of the revisions' ids. Revisions never change, so nothing kept is ever stale. */
export async function recallFacts(where: Sql): ReturnType<typeof readFacts> {
  const [{ digest }] = await db().$queryRaw<[{ digest: string | null }]>`
    SELECT ${goldDigest} AS digest FROM "Task" t WHERE ${where} AND ${isGold}`;
  const known = digest && kept.get(digest);
  if (known) {
    known.expiry.refresh();
    return { runs: known.runs, pending: 0, digest };
  }

  // Kept under its own digest, as a task may have been approved since the one above.
  const read = await readFacts(where);
  const size = [...kept.values()].reduce((sum, { runs }) => sum + runs.length, read.runs.length);
  const key = read.digest;
  if (key && read.pending === 0 && size <= MOST_RUNS && !kept.has(key))
    kept.set(key, { runs: read.runs, expiry: setTimeout(() => kept.delete(key), KEEP_MS).unref() });
  return read;
}
