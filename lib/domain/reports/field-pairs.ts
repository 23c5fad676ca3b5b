import { type AgreementSummary, summarizeAgreement } from "../agreement/summary";
import type { Cell } from "../cells/cell";
import { sameValue } from "../cells/values";
import { optionsOf } from "../rubric/fields";
import type { Field } from "../rubric/schema";
import type { Subgoal } from "../trajectory/subgoals";
import { PairCounts } from "./pair-counts";

export interface PairedGoal {
  id: string;
  subgoals: Subgoal[];
}

/** More positions than any scale has: a list holds at most 100 subgoals. */
const POSITIONS = 1024;

const NO_CATEGORIES = {
  value: null,
  low: null,
  high: null,
  reason: "A free answer has no fixed values, so chance agreement is unknown.",
};

/** Two people's answers to one field, kept as positions among its options. */
export class FieldPairs {
  private readonly all = new PairCounts(POSITIONS);
  private readonly marked: PairCounts | null;
  private readonly free: boolean;
  private categories: number;

  constructor(readonly field: Field) {
    const isLabel = field.scope === "step" && field.key === "label" && field.type === "ternary";
    this.marked = isLabel ? new PairCounts(POSITIONS) : null;
    this.free = field.type !== "subgoal" && !field.options;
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
    if (this.free) return [0, sameValue(first.value, second.value) ? 0 : 1];
    const values = optionsOf(this.field, subgoals).map(({ value }) => value);
    // Subgoal ids mean nothing across goals, so the categories are none, the first, the second and so on.
    if (this.field.type === "subgoal") values.unshift(...values.splice(-1));
    this.categories = Math.max(this.categories, values.length);
    const position = ({ value }: Cell): number => {
      const index = values.findIndex((option) => option === value);
      if (index < 0) throw new RangeError(`An answer to "${this.field.key}" is none of its options.`);
      return index;
    };
    return [position(first), position(second)];
  }

  private summaryOf(pairs: PairCounts): AgreementSummary {
    const summary = summarizeAgreement(pairs.items(), {
      scale: Array.from({ length: this.categories }, (_, position) => position),
      level: this.field.type === "scale" || this.field.type === "ternary" ? "ordinal" : "nominal",
    });
    if (!this.free) return summary;
    return {
      ...summary,
      cohenKappa: NO_CATEGORIES,
      cohenKappaLinear: NO_CATEGORIES,
      cohenKappaQuadratic: NO_CATEGORIES,
      fleissKappa: NO_CATEGORIES,
      krippendorffAlpha: NO_CATEGORIES,
      gwetAc1: NO_CATEGORIES,
    };
  }
}
