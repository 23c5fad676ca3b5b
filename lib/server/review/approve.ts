import type { Cells } from "@/lib/domain/cells/cell";
import type { Provenance } from "@/lib/domain/review/provenance";
import { workedOn } from "@/lib/domain/workflow/eligibility";
import { annotationsOf, standingPass } from "@/lib/domain/workflow/flow";
import { settleBetter } from "../better/settle";
import type { Db } from "../db/client";
import { raisedElsewhere, resolveDisputes } from "../goals/disputes";
import { readAssistedBy } from "../suggestions/assisted-by";
import { enterAuditPool } from "../workflow/audit-draws";
import type { Task } from "../workflow/load-task";
import { readGold, writeGold } from "./revisions";
import { onGold } from "../feedback/on-gold";
import { earn } from "../pay/earn";

export interface Approval {
  via: Provenance["via"];
  approverId: string;
  cells: Cells;
  contested: string[];
  /** Cells that an adjudicator ruled on here, which no earlier resolution overrides. */
  ruled?: string[];
}

/** Stores the gold answer of a task that the workflow has just approved. */
export async function approve(
  tx: Db,
  task: Task,
  { via, approverId, cells, contested, ruled = [] }: Approval,
): Promise<void> {
  const { flow } = task;
  if (task.exercise) throw new Error("An exercise never becomes gold.");
  const annotators = annotationsOf(flow).map(({ userId }) => userId);
  const [annotator] = annotators;
  const earlier = await readGold(tx, task);
  const { adopter, adoptedFrom } = earlier?.provenance ?? {};
  if (!annotator && !adoptedFrom) throw new Error("A task was approved with no annotation.");

  const gold = await settleBetter(tx, task, { via, approverId, cells, contested, ruled }, earlier?.cells);
  for (const [path, resolution] of await raisedElsewhere(tx, task, earlier ? "auditor" : "reviewer")) {
    if (resolution && !ruled.includes(path)) gold[path] = resolution;
  }

  const provenance: Provenance = {
    workflow: task.project.workflow,
    via,
    annotator,
    ...(annotators.length > 1 && { annotators }),
    adopter,
    adoptedFrom,
    assistedBy: (await readAssistedBy(tx, task)) ?? earlier?.provenance.assistedBy,
    reviewer: standingPass(flow, "reviewer")?.userId,
    ...(via === "adjudication" && { adjudicator: approverId, selfAdjudicated: workedOn(flow, approverId) }),
    reworkRounds: flow.round,
    contested: [...new Set([...(earlier?.provenance.contested ?? []), ...contested])],
  };
  await writeGold(tx, task, approverId, { cells: gold, provenance });
  await resolveDisputes(tx, task, gold, approverId);
  await earn(tx, task, via === "adjudication" ? approverId : undefined);
  await onGold(tx, task, { via, approverId, cells: gold, contested, ruled });
  // Audits measure this team's work, which adopted labels are not.
  if (!annotator) return;
  // After a pilot, nobody is left to audit its runs blind.
  const piloted =
    annotators.length > 1 && (await tx.exercise.count({ where: { sourceId: task.id, kind: "pilot" } })) > 0;
  if (!piloted) await enterAuditPool(tx, task, approverId);
}
