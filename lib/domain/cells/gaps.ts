import type { Cell, Cells } from "./cell";
import { labelPath, pathOf } from "./path";
import type { Resolution } from "./resolve";
import { holds, type Question, type Sheet } from "./sheet";
import { hasNote, sameValue } from "./values";

/** Something that keeps a pass from being submitted. */
export interface Gap {
  path: string;
  needs: "value" | "note" | "explanation";
  message: string;
}

/** What the note that this answer needs should say, or null where it needs none. */
export function notePrompt({ field }: Question, cell: Cell): string | null {
  if (cell.origin === "root") return "Say what went wrong in this step.";
  return field.options?.find((option) => option.value === cell.value)?.note ?? null;
}

// On a long run nearly every cell is unanswered, and the workspace asks again on each key press.
const unanswered = new WeakMap<Question, Gap>();

function answerGap(question: Question): Gap {
  const { path, field } = question;
  let gap = unanswered.get(question);
  if (!gap)
    unanswered.set(question, (gap = { path, needs: "value", message: `${field.label} needs an answer.` }));
  return gap;
}

/** In the order of answering. */
export function findGaps(sheet: Sheet, { cells, asked }: Resolution): Gap[] {
  const gaps: Gap[] = [];
  const answered = new Map(Object.entries(cells));
  for (const question of asked) {
    const { path, subject, field } = question;
    const cell = answered.get(path);
    if (!cell) {
      if (!field.optional) gaps.push(answerGap(question));
      continue;
    }
    const prompt = hasNote(cell) ? null : notePrompt(question, cell);
    if (prompt) gaps.push({ path, needs: "note", message: prompt });

    for (const { scope, when, explainOn, message } of sheet.rubric.contradictions) {
      if (scope !== field.scope || explainOn[0] !== field.key || !holds(sheet, cells, subject, when))
        continue;
      if (!explainOn.some((key) => hasNote(cells[pathOf(subject, key)])))
        gaps.push({ path, needs: "explanation", message });
    }
  }
  return gaps;
}

/** In rework, each disputed cell is changed, or kept with a note. A disputed root speaks for what follows from it. */
export function findReworkGaps(cells: Cells, disputes: { path: string; annotator: Cell | null }[]): Gap[] {
  const disputed = new Set(disputes.map(({ path }) => path));
  return disputes.flatMap(({ path, annotator }): Gap[] => {
    const cell = cells[path];
    if (!cell || !sameValue(cell.value, annotator?.value) || hasNote(cell)) return [];
    if (cell.value === -1 && cell.root !== undefined && disputed.has(labelPath(cell.root))) return [];
    return [{ path, needs: "note", message: "This answer is disputed. Change it, or say why you keep it." }];
  });
}
