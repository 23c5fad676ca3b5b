import { disputed } from "@/lib/domain/review/compare";
import { tally } from "@/lib/domain/review/gate";
import type { Row } from "@/lib/domain/review/schema";
import type { FlowPass } from "@/lib/domain/workflow/flow";
import { closePractice } from "@/lib/domain/workflow/verdicts";
import type { Db } from "../db/client";
import type { Output } from "../http/handler";
import { loadRows } from "../review/rows";
import type { Task } from "../workflow/load-task";
import { move } from "../workflow/move";

export const practiceFinding = (rows: Row[]): "agree" | "disagree" =>
  disputed(rows).length > 0 ? "disagree" : "agree";

/** The person has read their feedback. */
export async function finishPractice(
  tx: Db,
  task: Task,
  pass: FlowPass,
): Promise<Output<"POST /passes/{id}/verdict">> {
  const rows = await loadRows(tx, task, pass);
  await move(tx, task, { type: "practised", actorId: pass.userId }, (flow) => closePractice(flow, pass));
  return { decision: practiceFinding(rows), state: task.flow.state, tally: tally(rows) };
}
