import { createHash } from "node:crypto";
import type { Alternative, Progress } from "@/lib/domain/forks/plan";
import type { Db } from "../db/client";
import type { Fork } from "../db/generated/client";

export const alternativesOf = ({ alternatives }: Pick<Fork, "alternatives">): Alternative[] =>
  JSON.parse(alternatives) as Alternative[];

/** The same for the same parts, on any instance. */
export const seedOf = (...parts: (string | number)[]): number =>
  createHash("sha256").update(JSON.stringify(parts)).digest().readUInt32BE() >>> 1;

/** These forks, each with the rollouts that it has. */
export async function withProgress(tx: Db, forks: Fork[]): Promise<{ fork: Fork; progress: Progress }[]> {
  const rows = await tx.$queryRaw<{ stored: Progress["stored"] }[]>`
    SELECT to_json(ARRAY(
      SELECT json_build_object('branch', branch, 'number', number) FROM "Rollout"
      WHERE "signalId" = f.signal AND "trajectoryId" = f.run AND step = f.step)) AS stored
    FROM unnest(${forks.map(({ signalId }) => signalId)}::text[], ${forks.map(({ trajectoryId }) => trajectoryId)}::text[],
      ${forks.map(({ step }) => step)}::int[]) WITH ORDINALITY f(signal, run, step, place)
    ORDER BY place`;
  return forks.map((fork, index) => ({
    fork,
    progress: { alternatives: alternativesOf(fork), exhausted: fork.exhausted, stored: rows[index]!.stored },
  }));
}
