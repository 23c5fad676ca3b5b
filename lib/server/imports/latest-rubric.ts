import { usesSubgoals } from "@/lib/domain/rubric/fields";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { Db } from "../db/client";

export async function latestRubric(
  tx: Db,
  projectId: string,
): Promise<{ id: string; needsSubgoals: boolean }> {
  const { id, definition } = await tx.rubricVersion.findFirstOrThrow({
    where: { projectId },
    orderBy: { number: "desc" },
  });
  return { id, needsSubgoals: usesSubgoals(definition as Rubric) };
}
