import type { Cells } from "@/lib/domain/cells/cell";
import { scopeOf } from "@/lib/domain/cells/path";
import { findOverturned, type Overturned, type Submitted } from "@/lib/domain/feedback/overturned";
import type { FlowPass } from "@/lib/domain/workflow/flow";
import { findRejected } from "../../better/rejected";
import type { Db } from "../../db/client";
import { type Gold, readGold } from "../../review/revisions";
import type { Task } from "../../workflow/load-task";

export interface Finding {
  pass: FlowPass;
  submitted: Submitted;
  overturned: Overturned[];
}

/** An approved task's gold, and how it differs from each pass that counts. */
export interface Findings {
  gold: Gold;
  passes: Finding[];
}

/** A goal cell is shared by the goal's runs, so it is shown only on the one where the person's difference was raised. */
async function raisedOnOtherRuns(tx: Db, task: Task, userId: string): Promise<string[]> {
  const disputes = await tx.goalDispute.findMany({
    where: { goalVersionId: task.goal.versionId, pair: { contains: userId } },
    select: { path: true, taskId: true },
  });
  const here = disputes.filter(({ taskId }) => taskId === task.id).map(({ path }) => path);
  return disputes.map(({ path }) => path).filter((path) => !here.includes(path));
}

/** Null unless the task is gold. The caller applies the visibility rule. */
export async function loadFindings(tx: Db, task: Task): Promise<Findings | null> {
  const gold = task.flow.state === "approved" ? await readGold(tx, task) : null;
  if (!gold) return null;
  // A hidden check would leave a reviewer nothing here, so while checks are on, their own approvals leave nothing either.
  const ownApproval = gold.provenance.via === "review" && task.project.mixesChecks;
  const standing = task.flow.passes.filter(
    ({ status, role }) => status === "submitted" && !(ownApproval && role === "reviewer"),
  );
  const revisions = await tx.revision.findMany({
    where: {
      passId: { in: standing.map(({ id }) => id) },
      goalVersionId: task.goal.versionId,
      rubricId: task.rubricId,
    },
    orderBy: { number: "asc" },
    select: { passId: true, cells: true },
  });

  const passes: Finding[] = [];
  for (const pass of standing) {
    const own = revisions.filter(({ passId }) => passId === pass.id).map(({ cells }) => cells as Cells);
    // Rework adds one revision a round. Any before those are from before the task was started again.
    const [blind = {}, ...later] = own.slice(-1 - task.flow.round);
    const submitted = { blind, latest: later.at(-1) ?? blind };
    const all = findOverturned(task.sheet, submitted, gold.cells, task.project.settings.scaleTolerance);
    if (pass.role === "annotator") all.push(...(await findRejected(tx, task, submitted.latest, gold.cells)));
    const ofGoal = all.some(({ path }) => scopeOf(path) === "goal");
    const elsewhere = ofGoal ? await raisedOnOtherRuns(tx, task, pass.userId) : [];
    passes.push({ pass, submitted, overturned: all.filter(({ path }) => !elsewhere.includes(path)) });
  }
  return { gold, passes };
}
