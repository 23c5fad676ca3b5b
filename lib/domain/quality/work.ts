/** A computation that stops now and then, so that whoever runs it can let other things through. */
export type Work<Result> = Generator<void, Result, void>;

const GOALS_A_TURN = 200;

export function* eachGoal<Goal>(
  goals: readonly Goal[],
  visit: (goal: Goal, index: number) => void,
): Work<void> {
  for (let from = 0; from < goals.length; from += GOALS_A_TURN) {
    const to = Math.min(goals.length, from + GOALS_A_TURN);
    for (let index = from; index < to; index++) visit(goals[index]!, index);
    yield;
  }
}

/** Runs it to the end with no stop. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
