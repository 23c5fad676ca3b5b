import { hasStepLabel } from "../rubric/fields";
import type { Field } from "../rubric/schema";
import type { Cell, Cells, Mark, Marks, Ranges } from "./cell";
import type { Subject } from "./path";
import { asLabel, propagate, type ResolvedLabel, type StepMark } from "./propagation";
import { accepts, allQuestions, holds, type Question, type Sheet, stepsTargeting } from "./sheet";

export interface Resolution {
  /** Every answered cell that applies, in the order of answering. */
  cells: Cells;
  /** Every cell that applies, answered or not, in the order of answering. */
  asked: Question[];
  /** One entry a step; empty where the rubric has no step label. */
  labels: ResolvedLabel[];
}

function resolveLabels(sheet: Sheet, marks: Map<string, Mark>): ResolvedLabel[] {
  if (!hasStepLabel(sheet.rubric)) return [];
  const stepMarks = sheet.reasoned.map((): StepMark => ({ label: null, independent: false }));
  for (const { path, subject, field } of allQuestions(sheet)) {
    const stepMark = subject.scope === "step" && stepMarks[subject.step];
    if (stepMark && field.key === "label") stepMark.label = asLabel(marks.get(path)?.value);
    if (stepMark && field.key === "independent") stepMark.independent = marks.get(path)?.value === true;
  }
  return propagate(stepMarks, sheet.propagation);
}

function toRanges(steps: number[]): Ranges {
  const ranges: Ranges = [];
  for (const step of steps) {
    const last = ranges.at(-1);
    if (last?.[1] === step - 1) last[1] = step;
    else ranges.push([step, step]);
  }
  return ranges;
}

function derive(sheet: Sheet, cells: Cells, subject: Subject, field: Field): Omit<Cell, "note"> | null {
  if (!field.derive || subject.scope !== "subgoal") return null;
  const ranges = toRanges(stepsTargeting(sheet, cells, subject.subgoal));
  return { value: field.derive === "ranges" ? ranges : ranges.length, origin: "derived" };
}

function withRemarks(cell: Cell, mark: Mark | undefined): Cell {
  if (mark?.note) cell.note = mark.note;
  if (mark?.evidence?.length) cell.evidence = mark.evidence;
  if (mark?.bulk) cell.bulk = true;
  return cell;
}

/** The one way from what a person marked to their answers. Browser and server both use it. */
export function resolve(sheet: Sheet, marked: Marks): Resolution {
  // On a long run most paths have no mark, which a map finds out several times sooner than an object.
  const marks = new Map(Object.entries(marked));
  const labels = resolveLabels(sheet, marks);
  const cells: Cells = {};
  const asked: Question[] = [];

  for (const question of allQuestions(sheet)) {
    const { path, subject, field } = question;
    const label = subject.scope === "step" && field.key === "label" ? labels[subject.step] : undefined;
    if (label?.origin === "unasked" || !holds(sheet, cells, subject, field.appliesWhen)) continue;
    // A run with no steps has no step or agent to name.
    if (sheet.reasoned.length === 0 && (field.type === "step" || field.type === "agent")) continue;
    asked.push(question);

    const mark = marks.get(path);
    let cell: Cell | null = null;
    if (label) {
      if (label.label !== null && label.origin !== "missing") {
        cell = { value: label.label, origin: label.origin };
        if (label.root !== null) cell.root = label.root;
      }
    } else if (mark && mark.value !== null && accepts(sheet, field, mark.value)) cell = { value: mark.value };
    else cell = derive(sheet, cells, subject, field);
    if (cell) cells[path] = withRemarks(cell, mark);
  }
  return { cells, asked, labels };
}

/** The marks that resolve to these cells again. */
export function toMarks(cells: Cells): Marks {
  const entries = Object.entries(cells).map(([path, { origin, root, ...mark }]): [string, Mark] => [
    path,
    origin === "inherited" || origin === "derived" ? { ...mark, value: null } : mark,
  ]);
  return Object.fromEntries(entries);
}
