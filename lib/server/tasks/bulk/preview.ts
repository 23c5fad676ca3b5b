import { addSkipped } from "@/lib/domain/workflow/skipped";
import { BLIND_STATUSES, HELD_STATUSES } from "@/lib/domain/workflow/states";
import { db } from "../../db/client";
import type { Handler } from "../../http/handler";
import { taskTables } from "../filter-sql";
import { slicesOf } from "../slices";
import { openSelection, type Standing, standingSql, unknownIds, whySkipped } from "./selection";

type Group = Standing & { count: number };

export const previewBulk: Handler<"POST /projects/{slug}/tasks/bulk/preview"> = async (actor, input) => {
  const { action } = input;
  const scope = await openSelection(actor, input);
  const groups: Group[] = [];
  for await (const where of slicesOf(scope.within)) {
    const part = await db().$queryRaw<Group[]>`
      SELECT ${standingSql(scope)}, count(*)::int FROM ${taskTables}
      WHERE ${where} AND ${scope.matches} GROUP BY 1, 2, 3, 4`;
    groups.push(...part);
  }

  const skipped = await unknownIds(scope, input.ids);
  const losses = { gold: 0, drafts: 0, checks: 0, restarts: 0 };
  let tasks = 0;
  for (const { count, ...standing } of groups) {
    const { state, pass } = standing;
    const reason = whySkipped(action, standing);
    if (reason) addSkipped(skipped, reason, count);
    else tasks += count;
    if (reason || action === "prioritise") continue;

    if (pass && HELD_STATUSES.includes(pass))
      losses[BLIND_STATUSES.includes(pass) ? "drafts" : "checks"] += count;
    if (state === "approved" && action !== "release" && action !== "reassign") losses.gold += count;
    if (action === "reopen" && state !== "flagged" && state !== "archived") losses.restarts += count;
  }
  return { tasks, skipped, losses };
};
