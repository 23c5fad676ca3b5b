import type { Cells } from "../cells/cell";
import { parsePath } from "../cells/path";
import type { Rubric } from "../rubric/schema";
import { FieldPairs, type PairedGoal } from "./field-pairs";
import { signatureOf } from "./field-scale";

export interface BlindAnswers {
  userId: string;
  /** Their first submission on the task. */
  cells: Cells;
  /** Their goal cells as first given, on whichever run of the goal that was. */
  goalCells: Cells;
}

export interface BlindPair {
  rubricId: string;
  goal: PairedGoal;
  goalVersionId: string;
  annotator: BlindAnswers;
  reviewer: BlindAnswers;
}

/** Takes tasks one at a time, and keeps of each only what agreement needs. */
export class AgreementLedger {
  private readonly bySignature = new Map<string, FieldPairs>();
  private readonly byRubric = new Map<string, Map<string, FieldPairs>>();
  private readonly countedGoals = new Set<string>();

  /** Newest version first. Versions share a field for as long as its type and values stay the same. */
  constructor(rubrics: { id: string; rubric: Rubric }[]) {
    for (const { id, rubric } of rubrics) {
      const fields = new Map<string, FieldPairs>();
      for (const field of rubric.fields.filter(({ compared }) => compared !== false)) {
        const name = `${field.scope}.${field.key}`;
        const signature = signatureOf(field);
        const pairs = this.bySignature.get(signature) ?? new FieldPairs(field);
        this.bySignature.set(signature, pairs);
        fields.set(name, pairs);
      }
      this.byRubric.set(id, fields);
    }
  }

  /** The compared fields, in the order of answering. */
  get fields(): FieldPairs[] {
    return [...this.bySignature.values()];
  }

  add(pair: BlindPair): void {
    const { annotator, reviewer, goalVersionId } = pair;
    this.count(pair, annotator.cells, reviewer.cells, false);

    const occasion = [goalVersionId, ...[annotator.userId, reviewer.userId].sort()].join(" ");
    if (this.countedGoals.has(occasion)) return;
    this.countedGoals.add(occasion);
    this.count(pair, annotator.goalCells, reviewer.goalCells, true);
  }

  private count({ rubricId, goal }: BlindPair, first: Cells, second: Cells, ofGoal: boolean): void {
    const fields = this.byRubric.get(rubricId);
    for (const [path, cell] of Object.entries(first)) {
      const about = parsePath(path);
      const other = second[path];
      if (!about || !other || (about.scope === "goal") !== ofGoal) continue;
      fields?.get(`${about.scope}.${about.key}`)?.add(goal, cell, other);
    }
  }
}
