import type { PassView } from "@/lib/contracts/passes";
import { findGaps } from "@/lib/domain/cells/gaps";
import { resolve } from "@/lib/domain/cells/resolve";
import type { Actor } from "../auth/actor";
import { type Db, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import { markRevealed, saveGoalAnswer } from "../goals/answers";
import type { Input } from "../http/handler";
import { invalid, invalidCells } from "../http/problem";
import { getPass } from "./get-pass";
import { readMarks } from "./marks";
import { activate, lockOwnPass, type OwnPass } from "./own-pass";

async function lockGoalCells(tx: Db, { task, pass }: OwnPass): Promise<void> {
  if (!task.goal.frozen && task.goal.subgoals.length === 0)
    throw invalid("Write at least one subgoal before revealing the steps.");
  const { rubric } = task.sheet;
  const sheet = {
    ...task.sheet,
    rubric: { ...rubric, fields: rubric.fields.filter(({ scope }) => scope === "goal") },
  };
  const resolution = resolve(sheet, await readMarks(tx, pass.id));
  const gaps = findGaps(sheet, resolution);
  if (gaps.length > 0) throw invalidCells("The goal is not fully judged yet.", gaps);

  const { asked, cells } = resolution;
  const qualifying = task.exercise?.kind === "practice" || task.exercise?.kind === "exam";
  const failsList =
    !qualifying &&
    asked.some(({ path, field }) =>
      field.options?.some(({ value, flagsSubgoals }) => flagsSubgoals && value === cells[path]?.value),
    );
  await tx.goalVersion.updateMany({
    where: { id: task.goal.versionId },
    data: { frozen: true, ...(failsList && { challenged: true }) },
  });
  await saveGoalAnswer(tx, task, pass.userId, cells);
  await markRevealed(tx, task, pass);
  await recordEvent(tx, {
    type: "revealed",
    actorId: pass.userId,
    projectId: task.projectId,
    taskId: task.id,
    data: { role: pass.role },
  });
}

export async function revealSteps(
  actor: Actor,
  { id }: Input<"POST /passes/{id}/reveal">,
): Promise<PassView> {
  await transaction(async (tx) => {
    const own = await lockOwnPass(tx, actor, id);
    if (own.task.revealed.includes(id)) return;
    await activate(tx, actor, own);
    // Activating opens the steps by itself if the person has judged this goal on another run.
    if (!own.task.revealed.includes(id)) await lockGoalCells(tx, own);
  });
  return getPass(actor, { id });
}
