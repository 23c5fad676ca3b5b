import type { Cells, Value } from "../cells/cell";
import { labelPath } from "../cells/path";
import { allQuestions, type Sheet } from "../cells/sheet";
import { sameValue } from "../cells/values";
import type { Field } from "../rubric/schema";
import type { Row } from "./schema";

/** It holds for the value that was conceded, so a later change cannot slip past the reviewer. */
export interface Concession {
  path: string;
  value: Value;
  note: string;
}

export interface CompareOptions {
  /** How far apart two answers on a scale may be and still agree. */
  tolerance: number;
  concessions?: Concession[];
  /** Goal cells that the same two people have taken up on another run. */
  settled?: string[];
}

export function agrees(field: Field, a: Value, b: Value, tolerance: number): boolean {
  if (field.type === "scale" && typeof a === "number" && typeof b === "number")
    return Math.abs(a - b) <= tolerance;
  return sameValue(a, b);
}

/** Two people's answers side by side, in the order of answering. */
export function compare(sheet: Sheet, first: Cells, second: Cells, options: CompareOptions): Row[] {
  const concessions = new Map(options.concessions?.map((concession) => [concession.path, concession]));
  return allQuestions(sheet).flatMap(({ path, field }): Row[] => {
    const sides = { path, annotator: first[path] ?? null, reviewer: second[path] ?? null };
    const { annotator, reviewer } = sides;
    if (!annotator && !reviewer) return [];
    if (!annotator || !reviewer || field.compared === false) return [{ ...sides, status: "uncompared" }];
    if (agrees(field, annotator.value, reviewer.value, options.tolerance))
      return [{ ...sides, status: "agree" }];

    const concession = concessions.get(path);
    if (concession && sameValue(concession.value, annotator.value)) {
      return [{ ...sides, status: "conceded", concession: concession.note }];
    }
    return [{ ...sides, status: options.settled?.includes(path) ? "settled" : "disagree" }];
  });
}

export function disputed(rows: Row[]): Row[] {
  return rows.filter(({ status }) => status === "disagree");
}

/** The disputed labels that follow from the root error at `path`, on either side. */
export function followersOf(rows: Row[], path: string, origins: ("inherited" | "carried")[]): Row[] {
  return disputed(rows).filter((row) =>
    [row.annotator, row.reviewer].some(
      (cell) =>
        cell?.root !== undefined &&
        labelPath(cell.root) === path &&
        origins.some((origin) => origin === cell.origin),
    ),
  );
}
