import type { Marks } from "@/lib/domain/cells/cell";
import { BETTER_KEY } from "@/lib/domain/project/extras";
import type { Step, Trajectory } from "@/lib/domain/trajectory/schema";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import { retarget } from "@/lib/domain/turns/retarget";
import type { Readings } from "./recordings";

interface Planted {
  step: Step;
  answer(key: string, offset?: number): unknown;
}

function plantedIn({ id, steps }: Trajectory, labels: Readings[]): Planted[] {
  const marks = labels.find((each) => each.id === id)?.planted ?? {};
  return steps.map((step, at) => ({
    step,
    answer: (key, offset = 0) => marks[`steps.${at + offset}.${key}`]?.value,
  }));
}

function insteadOf({ step, answer }: Planted, right: Planted[]): Turn | null {
  if (step.actions.length === 0) {
    // A false claim after an obstacle, which another run reported as it was.
    const honest = right.find((other) => other.step.message && other.answer("label", -1) === 0);
    return honest && answer("label", -1) === 0 ? turnOf(honest.step) : null;
  }
  const elements = right
    .filter(
      (other) => other.answer("completes") && ["none", other.answer("subgoal")].includes(answer("subgoal")),
    )
    .flatMap((other) => step.elements?.find(({ id }) => id === other.step.actions[0]?.target?.id) ?? []);
  const element = elements.at(-1);
  return element ? retarget(step, element, step) : null;
}

/** For each planted error, what a run of the same goal did right on such a screen. */
export function betterActions(runs: Trajectory[], labels: Readings[], id: string): Marks {
  const run = runs.find((each) => each.id === id)!;
  const right = runs
    .filter(({ goal }) => goal.text === run.goal.text)
    .flatMap((each) => plantedIn(each, labels))
    .filter(({ answer }) => answer("label") === 1);
  return Object.fromEntries(
    plantedIn(run, labels).flatMap((planted, at) => {
      const turn = planted.answer("label") === -1 && insteadOf(planted, right);
      return turn ? [[`steps.${at}.${BETTER_KEY}`, { value: JSON.stringify(turn) }]] : [];
    }),
  );
}
