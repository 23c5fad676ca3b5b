import { API_ROOT } from "@/lib/contracts/contract";
import type { PrecedentView } from "@/lib/contracts/feedback";
import { questionAt } from "@/lib/domain/cells/sheet";
import { answerOf, fieldKey, stepBehind, topicOf } from "@/lib/domain/feedback/topic";
import { type Db, json } from "../../db/client";
import { storable } from "../../db/text";
import { conflict, invalid } from "../../http/problem";
import { readGold } from "../../review/revisions";
import type { Task } from "../../workflow/load-task";
import { goalExcerpt, stepExcerpts } from "../excerpts";

export type Body = Pick<PrecedentView, "goal" | "topic" | "answer" | "evidence" | "step">;

interface Columns {
  field: string;
  value: ReturnType<typeof json>;
  body: string;
  words: string;
}

export const imagesOf = (id: string): string => `${API_ROOT}/precedents/${id}/images/`;

function wordsOf({ goal, topic, answer, step }: Body): string {
  const actions = step?.actions.flatMap(({ type, raw, args, target, result }) => [
    type,
    raw ?? JSON.stringify(args),
    target?.name,
    result?.text,
  ]);
  const parts = [goal, topic.field, topic.subgoal, answer.text, step?.reasoning, step?.message, actions];
  return storable(parts.flat().join("\n"));
}

/** A gold cell with enough of its task to be understood alone. It holds no worker's note. */
export async function snapshot(tx: Db, task: Task, id: string, path: string): Promise<Columns> {
  const gold = task.flow.state === "approved" ? await readGold(tx, task) : null;
  if (!gold) throw conflict("Only an approved task can give a precedent.", "wrong-state");
  const { sheet } = task;
  const question = questionAt(sheet, path);
  const cell = gold.cells[path];
  if (!question || !cell) throw invalid("This task's gold has no such cell.");

  const index = stepBehind(sheet, question, gold.cells);
  const body: Body = {
    goal: goalExcerpt(task),
    topic: topicOf(sheet, question),
    answer: answerOf(sheet, question, cell.value),
    evidence: cell.evidence?.filter(({ kind, step }) => kind === "region" && step === index) ?? [],
    step: (await stepExcerpts(tx, task, [index])).get(index) ?? null,
  };
  return {
    field: fieldKey(question),
    value: json(cell.value),
    // Its readers have no pass on the task, so they get these images through the precedent.
    body: JSON.stringify(body).replaceAll(
      `"url":"${API_ROOT}/tasks/${task.id}/images/`,
      `"url":"${imagesOf(id)}`,
    ),
    words: wordsOf(body),
  };
}
