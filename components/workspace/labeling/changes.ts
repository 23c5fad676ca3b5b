import type { Change } from "@/lib/client/work/types";
import type { Cells, Value } from "@/lib/domain/cells/cell";
import { notePrompt } from "@/lib/domain/cells/gaps";
import { labelPath, pathOf } from "@/lib/domain/cells/path";
import { holds, type Question } from "@/lib/domain/cells/sheet";
import { NO_SUBGOAL } from "@/lib/domain/cells/values";
import { fieldsOf, targetField } from "@/lib/domain/rubric/fields";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { Board } from "./board";

/** The step field that says a subgoal is complete: the one that the rubric's rules look for among the steps. */
export function completionKey({ contradictions }: Rubric): string | undefined {
  return contradictions.flatMap(({ when }) => when).find((condition) => "noStepWith" in condition)
    ?.noStepWith;
}

/** The subgoal last worked on, or the one after it if it was completed; none once the last is complete. */
export function routineSubgoal({ sheet, cells }: Board, step: number): string {
  const valueAt = (at: number, key: string | undefined): unknown => cells[`steps.${at}.${key}`]?.value;
  const target = targetField(sheet.rubric)?.key;
  for (let at = step - 1; at >= 0; at--) {
    const position = sheet.subgoals.findIndex(({ id }) => id === valueAt(at, target));
    if (position < 0) continue;
    const completed = valueAt(at, completionKey(sheet.rubric)) === true;
    return sheet.subgoals[position + Number(completed)]?.id ?? NO_SUBGOAL;
  }
  return sheet.subgoals[0]?.id ?? NO_SUBGOAL;
}

/** The routine answer to each unanswered field of a step. An inherited label is an answer, so it gets no mark. */
export function routineStep(board: Board, step: number, completing: boolean): Change[] {
  const { sheet } = board;
  const subject = { scope: "step", step } as const;
  const cells: Cells = {};
  const changes: Change[] = [];
  for (const field of fieldsOf(sheet.rubric, "step")) {
    if (!holds(sheet, cells, subject, field.appliesWhen)) continue;
    if (field.key === "label" && board.labels[step]?.origin === "unasked") continue;
    const path = pathOf(subject, field.key);
    const given = board.cells[path]?.value;
    const routine = field.type === "subgoal" ? routineSubgoal(board, step) : field.routine;
    const value = completing && field.key === completionKey(sheet.rubric) ? true : (given ?? routine);
    if (value === undefined) continue;
    cells[path] = { value };
    if (value !== given) changes.push({ path, value });
  }
  return changes;
}

/** The label and the subgoal that accepting a step would enter, since those are easy to get wrong unseen. */
export function routineWords(board: Board, step: number): string[] {
  const { rubric, subgoals } = board.sheet;
  const changes = routineStep(board, step, false);
  return fieldsOf(rubric, "step").flatMap(({ key, type, options }) => {
    const value = changes.find(({ path }) => path === pathOf({ scope: "step", step }, key))?.value;
    if (value === undefined) return [];
    if (key === "label") return options?.find((option) => option.value === value)?.label.toLowerCase() ?? [];
    if (type !== "subgoal") return [];
    return value === NO_SUBGOAL
      ? "no subgoal"
      : `subgoal ${subgoals.findIndex(({ id }) => id === value) + 1}`;
  });
}

/** Leaves alone every mark, and whatever inherits from an error marked further on. */
export function restCorrect({ labels }: Board, from: number): Change[] {
  return labels.flatMap(({ origin, root }, step) => {
    const unmarked = origin === "missing" || (origin === "inherited" && root !== null && root <= from);
    return step >= from && unmarked ? [{ path: labelPath(step), value: 1, bulk: true }] : [];
  });
}

export function labelRange(one: number, other: number, value: Value): Change[] {
  const first = Math.min(one, other);
  return Array.from({ length: Math.abs(one - other) + 1 }, (_, offset) => ({
    path: labelPath(first + offset),
    value,
    bulk: true,
  }));
}

/** The annotator's note argued for the answer being given up, so it goes with it. */
export function takeReviewers({ disputes }: Board, question: Question): Change[] {
  const theirs = disputes.get(question.path)?.reviewer;
  if (!theirs) return [];
  const { note = null, evidence = null } = notePrompt(question, theirs) ? theirs : {};
  return [{ path: question.path, value: theirs.value, note, evidence }];
}
