import { type AgreementSummary, summarizeAgreement } from "../agreement/summary";
import type { Cell } from "../cells/cell";
import type { Field } from "../rubric/schema";
import type { Subgoal } from "../trajectory/subgoals";
import { isFree, isStepLabel, levelOf, positionsOf, withoutChance } from "./field-scale";
import { PairCounts } from "./pair-counts";

export interface PairedGoal {
  id: string;
  subgoals: Subgoal[];
}

/** More positions than any scale has: a list holds at most 100 subgoals. */
const POSITIONS = 1024;

/** Two people's answers to one field, kept as positions among its options. */
export class FieldPairs {
  private readonly all = new PairCounts(POSITIONS);
  private readonly marked: PairCounts | null;
  private readonly free: boolean;
  private categories: number;

  constructor(readonly field: Field) {
    this.marked = isStepLabel(field) ? new PairCounts(POSITIONS) : null;
    this.free = isFree(field);
    this.categories = field.options?.length ?? 2;
  }

  add(goal: PairedGoal, first: Cell, second: Cell): void {
    const [a, b] = this.positions(goal, first, second);
    this.all.add(goal.id, a, b);
    if (first.origin !== "inherited" && second.origin !== "inherited") this.marked?.add(goal.id, a, b);
  }

  summarize(): { all: AgreementSummary; withoutInherited?: AgreementSummary } {
    return {
      all: this.summaryOf(this.all),
      ...(this.marked && { withoutInherited: this.summaryOf(this.marked) }),
    };
  }

  private positions({ subgoals }: PairedGoal, first: Cell, second: Cell): [number, number] {
    if (this.field.type === "subgoal") this.categories = Math.max(this.categories, subgoals.length + 1);
    const positions = positionsOf(this.field, subgoals, first.value, second.value);
    if (!positions) throw new RangeError(`An answer to "${this.field.key}" is none of its options.`);
    return positions;
  }

  private summaryOf(pairs: PairCounts): AgreementSummary {
    const summary = summarizeAgreement(pairs.items(), {
      scale: Array.from({ length: this.categories }, (_, position) => position),
      level: levelOf(this.field),
    });
    return this.free ? withoutChance(summary) : summary;
  }
}
