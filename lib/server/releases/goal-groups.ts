import { createHash } from "node:crypto";
import { chunksOf } from "@/lib/domain/chunks";
import { groupGoals, normaliseGoal, type Wording } from "@/lib/domain/releases/splits";
import type { Db } from "../db/client";

const PAGE = 1000;

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Gives a goal's group. Taken over the whole project, so that it does not depend on a release's filter. */
export async function goalGroups(tx: Db, projectId: string): Promise<(goalId: string) => string> {
  const versions = await tx.$queryRaw<{ id: string; goalId: string }[]>`
    SELECT v.id, v."goalId" FROM "GoalVersion" v JOIN "Goal" g ON g.id = v."goalId"
    WHERE g."projectId" = ${projectId} ORDER BY v."createdAt", v.number, g.key`;
  const wordings: Wording[] = [];
  for (const page of chunksOf(versions, PAGE)) {
    const rows = await tx.$queryRaw<{ id: string; text: string }[]>`
      SELECT id, text FROM "GoalVersion" WHERE id = ANY(${page.map(({ id }) => id)}::text[])`;
    const texts = new Map(rows.map(({ id, text }) => [id, normaliseGoal(text)]));
    for (const { id, goalId } of page) {
      const text = texts.get(id);
      wordings.push({ goalId, digest: text ? digestOf(text) : null });
    }
  }
  const groups = groupGoals(wordings);
  return (goalId) => groups.get(goalId) ?? digestOf(goalId);
}
