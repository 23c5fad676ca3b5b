import { GOAL_TABLE_BYTES, GOAL_TABLE_ROWS } from "@/lib/contracts/goals";
import { FormatError } from "@/lib/formats/errors";
import { type GoalRow, readGoalTable } from "@/lib/formats/tables/goal-table";
import { requireProject } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { invalid, Problem } from "../http/problem";
import { readBody } from "../http/read-input";
import { giveWay } from "../jobs/give-way";
import { planTable } from "./plan-table";
import { reviseGoal } from "./revise-goal";

/** So that no proxy gives up on the request. */
const WORK_MS = 10_000;

function readRows(bytes: Buffer): GoalRow[] {
  try {
    return readGoalTable(bytes);
  } catch (error) {
    throw error instanceof FormatError ? invalid(error.message) : error;
  }
}

export const applyGoalTable: Handler<"POST /projects/{slug}/goal-table"> = async (actor, input, request) => {
  const project = await requireProject(db(), actor, input.slug, "lead");
  const rows = readRows(await readBody(request, GOAL_TABLE_BYTES, "a table of goals"));
  if (rows.length > GOAL_TABLE_ROWS)
    throw new Problem(413, "limit", `Over the limit of ${GOAL_TABLE_ROWS} rows a table of goals.`);
  const { changes, problems, ...counts } = await planTable(db(), project.id, rows);

  let applied = 0;
  const until = performance.now() + WORK_MS;
  for (const { taskId, change } of input.preview ? [] : changes) {
    await reviseGoal(actor, { id: taskId, ...change });
    applied++;
    if (performance.now() > until) break;
    await giveWay();
  }
  const replaced = changes.filter(({ replaces }) => replaces).length;
  return {
    ...counts,
    filled: changes.length - replaced,
    replaced,
    remaining: changes.length - applied,
    problemCount: problems.length,
    problems: problems.slice(0, 200),
  };
};
