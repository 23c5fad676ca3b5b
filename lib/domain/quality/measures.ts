import { pairTime, type PassFacts, passOf, type TaskFacts } from "./facts";
import type { PersonMeasure } from "./selection";

/** Less active time than this for each step to be read is too little to have read them. */
export const QUICK_MS_A_STEP = 1500;

/** One reading of a person: `total` over `n` items, beside the partner whose work bears on it. */
export type Emit = (
  person: PassFacts,
  partner: PassFacts | null,
  at: number,
  total: number,
  n: number,
) => void;

export interface Measure {
  read(task: TaskFacts, emit: Emit): void;
  /** Why a person has no figure. */
  none: string;
}

const UNTIMED = "None of their passes was timed.";
const UNREVIEWED = "None of their annotations has been through review.";

/** The page's figures and the lists behind them both come from these. */
export const MEASURES: Record<PersonMeasure, Measure> = {
  disagreement: {
    none: "Nobody else has labelled any of their tasks.",
    read(task, emit) {
      for (const pair of task.pairs) {
        const [one, other, at] = [task.passes[pair.first]!, task.passes[pair.second]!, pairTime(task, pair)];
        emit(one, other, at, pair.differing, pair.compared);
        emit(other, one, at, pair.differing, pair.compared);
      }
    },
  },
  leniency: {
    none: "Nobody else has given a step label on any of their tasks.",
    read(task, emit) {
      for (const pair of task.pairs) {
        const [one, other, at] = [task.passes[pair.first]!, task.passes[pair.second]!, pairTime(task, pair)];
        emit(one, other, at, pair.lean, pair.labels);
        emit(other, one, at, 0 - pair.lean, pair.labels);
      }
    },
  },
  time: {
    none: UNTIMED,
    read({ passes }, emit) {
      for (const pass of passes) if (pass.ms !== null) emit(pass, null, pass.at, pass.ms, pass.read);
    },
  },
  bulk: {
    none: "They have given no answer on a step.",
    read({ passes }, emit) {
      for (const pass of passes) emit(pass, null, pass.at, pass.bulk, pass.answers);
    },
  },
  quick: {
    none: UNTIMED,
    read({ passes }, emit) {
      for (const pass of passes)
        if (pass.ms !== null) emit(pass, null, pass.at, Number(pass.ms < pass.read * QUICK_MS_A_STEP), 1);
    },
  },
  approval: {
    none: UNREVIEWED,
    read(task, emit) {
      const { review } = task;
      if (review)
        emit(passOf(task, "annotator")!, passOf(task, "reviewer")!, review.at, Number(review.approved), 1);
    },
  },
  rework: {
    none: UNREVIEWED,
    read(task, emit) {
      const { review } = task;
      if (review && review.rounds !== null)
        emit(passOf(task, "annotator")!, passOf(task, "reviewer")!, review.at, review.rounds, 1);
    },
  },
  concession: {
    none: "They have had no difference to rule on.",
    read(task, emit) {
      const { review } = task;
      if (review)
        emit(
          passOf(task, "reviewer")!,
          passOf(task, "annotator")!,
          review.at,
          review.conceded,
          review.differing,
        );
    },
  },
  audit: {
    none: "None of their approvals has been audited.",
    read(task, emit) {
      const { audit, review } = task;
      if (audit?.ofReview && review)
        emit(passOf(task, "reviewer")!, passOf(task, "annotator")!, audit.at, Number(audit.agreed), 1);
    },
  },
};
