import { TRAJECTORY_FORMAT, type Trajectory } from "@/lib/domain/trajectory/schema";
import { messagePositions, outlinedPositions, type PredictionRecord } from "@/lib/formats/predictions";
import { db } from "../db/client";
import { storable } from "../db/text";
import { readGoal } from "../goals/body";
import { giveWay } from "../jobs/give-way";
import { readHead, readStep } from "../trajectories/stored";

export interface FoundRun {
  id: string;
  stepCount: number;
  positions?: number[];
}

interface Row {
  id: string;
  externalId: string;
  stepCount: number;
  body: string | null;
}

async function positionsOf({ id, externalId }: Row, body: string): Promise<number[]> {
  const head = readHead(body);
  const outlined = outlinedPositions(head.metadata);
  if (outlined) return outlined;

  await giveWay();
  const steps = await db().step.findMany({ where: { trajectoryId: id }, orderBy: { index: "asc" } });
  const task = await db().task.findFirst({
    where: { trajectoryId: id, onlyFor: null },
    select: { goalVersion: true },
  });
  const trajectory: Trajectory & { id: string } = {
    ...head,
    format: TRAJECTORY_FORMAT,
    id: externalId,
    goal: { text: task ? readGoal(task.goalVersion).text : "" },
    steps: steps.map((step) => readStep(step.body)),
  };
  return messagePositions(trajectory);
}

/** The runs that the records name, by the user's own id. */
export async function findRuns(
  projectId: string,
  records: Pick<PredictionRecord, "trajectoryId" | "byMessage">[],
): Promise<Map<string, FoundRun>> {
  const ids = [...new Set(records.map(({ trajectoryId }) => storable(trajectoryId)))];
  const byMessage = records.some((record) => record.byMessage);
  const rows = await db().$queryRaw<Row[]>`
    SELECT j.id, j."externalId", j."stepCount", CASE WHEN ${byMessage}::boolean THEN j.body END AS body
    FROM unnest(${ids}::text[]) wanted,
      LATERAL (SELECT * FROM "Trajectory" WHERE "projectId" = ${projectId} AND "externalId" = wanted LIMIT 1) j`;
  const found = new Map<string, FoundRun>();
  for (const row of rows) {
    const positions = row.body === null ? undefined : await positionsOf(row, row.body);
    found.set(row.externalId, { id: row.id, stepCount: row.stepCount, positions });
  }
  return found;
}
