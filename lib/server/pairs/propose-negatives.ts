import type { Cells } from "@/lib/domain/cells/cell";
import { stepLabels } from "@/lib/domain/cells/summary";
import { groundingOf } from "@/lib/domain/pairs/grounded";
import { proposeNegatives } from "@/lib/domain/pairs/negatives";
import type { Step } from "@/lib/domain/trajectory/schema";
import type { Size } from "@/lib/domain/turns/coordinates";
import { db } from "../db/client";
import { pageBy } from "../db/paging";
import { goldRevisions } from "../exports/gold-runs";
import { runPages, type RunRow, type WithRun } from "../exports/run-pages";
import type { Handler } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { imageViewer } from "../trajectories/material";
import { openPairs } from "./access";
import { pairKey } from "./store";

/** Returns how many were new. A run always gives the same negatives, so one that was decided is not made again. */
async function proposeFor(projectId: string, run: WithRun<RunRow & { cells: Cells }>): Promise<number> {
  const {
    taskId,
    trajectoryId,
    cells,
    trajectory: { steps },
  } = run;
  if (!steps.some(({ elements }) => elements?.length)) return 0;
  const viewImage = await imageViewer(db(), taskId, trajectoryId);
  function sizeOf({ before = "" }: Step): Size | undefined {
    const image = viewImage(before);
    return "url" in image ? image : undefined;
  }
  const data = proposeNegatives(steps, stepLabels(cells, steps.length), sizeOf).map(
    ({ step, kind, turn }) => ({
      projectId,
      taskId,
      step,
      kind,
      key: pairKey(turn),
      body: JSON.stringify(turn),
      grounded: groundingOf(steps[step]!, turn),
    }),
  );
  const { count } = await db().pair.createMany({ data, skipDuplicates: true });
  await giveWay();
  return count;
}

export const proposePairs: Handler<"POST /projects/{slug}/pairs/proposals"> = async (actor, input) => {
  const paging = pageBy(input, "asc", { seq: "int" });
  const { project, seen } = await openPairs(actor, input.slug, input.acknowledge);
  // A task that has had negatives proposed since its gold was written has them all.
  const { page, next } = paging.cut(
    await db().$queryRaw<{ seq: number; goldId: string }[]>`
      SELECT t.seq, t."goldId" FROM "Task" t
      WHERE ${seen} AND t.state = 'approved' AND t.seq > ${paging.from?.seq ?? 0} AND NOT EXISTS (
        SELECT 1 FROM "Pair" p JOIN "Revision" r ON r.id = t."goldId"
        WHERE p."taskId" = t.id AND p.kind <> 'better' AND p."createdAt" > r."createdAt")
      ORDER BY t.seq LIMIT ${paging.take}`,
  );
  let proposed = 0;
  const ids = page.map(({ goldId }) => goldId);
  for await (const runs of runPages(actor, project.id, goldRevisions, ids))
    for (const run of runs) proposed += await proposeFor(project.id, run);
  return { tasks: page.length, proposed, next };
};
