import { z } from "zod";
import { clusteredMean, clusteredShare } from "../agreement/clustered";
import { type Figure, figureSchema } from "../agreement/estimate";
import type { Cells } from "../cells/cell";
import { scopeOf } from "../cells/path";
import type { Suggestions } from "./suggest";

/** With fewer goals in an arm, a difference gets no interval. */
const FEWEST_GOALS = 10;

const contrast = z.object({
  assisted: figureSchema,
  unassisted: figureSchema,
  difference: figureSchema.describe("Assisted less unassisted"),
});

export const effectsSchema = z.object({
  seconds: contrast.describe("Active time a step, up to the first submission"),
  steps: contrast.describe("The share of step labels that equal the signal's"),
  disputed: contrast.describe("The same, where the signal differs from the blind reviewer"),
  outcomes: contrast.describe("The share of outcomes that equal the signal's"),
});

export type Contrast = z.infer<typeof contrast>;
export type Effects = z.infer<typeof effectsSchema>;

/** One task's part in each effect. */
export type Tally = Record<keyof Effects, [total: number, n: number]>;

export interface Counted {
  goal: string;
  assisted: boolean;
  tally: Tally;
}

interface Submission {
  cells: Cells;
  activeMs: number | null;
  stepCount: number;
}

/** `blind` is the first submission of someone who checked the task without suggestions. */
export function tallyOf(suggestions: Suggestions, first: Submission, blind: Cells | null): Tally {
  const { cells, activeMs, stepCount } = first;
  const seconds: Tally["seconds"] = activeMs === null ? [0, 0] : [activeMs / 1000, stepCount];
  const tally: Tally = { seconds, steps: [0, 0], disputed: [0, 0], outcomes: [0, 0] };
  for (const [path, { value }] of Object.entries(suggestions)) {
    const [own, theirs] = [cells[path], blind?.[path]];
    if (!own) continue;
    const onStep = scopeOf(path) === "step";
    const counts = [onStep ? tally.steps : tally.outcomes];
    if (onStep && theirs && theirs.value !== value) counts.push(tally.disputed);
    for (const count of counts) {
      count[0] += Number(own.value === value);
      count[1]++;
    }
  }
  return tally;
}

/**
 * Joins the arms' own intervals (Newcombe, 1998), and so keeps their care with few goals and rare events.
 * A goal with runs in both arms makes it somewhat wider than it need be.
 */
function difference(a: Figure, b: Figure, clusters: number): Figure {
  const counted = { n: a.n + b.n, clusters, low: null, high: null };
  if (a.value === null || b.value === null)
    return { ...counted, value: null, reason: "One arm has nothing to count yet." };
  const value = a.value - b.value;
  if (Math.min(a.clusters, b.clusters) < FEWEST_GOALS)
    return { ...counted, value, reason: `Each arm needs at least ${FEWEST_GOALS} goals.` };
  if (a.low === null || a.high === null || b.low === null || b.high === null)
    return { ...counted, value, reason: a.reason ?? b.reason };
  return {
    ...counted,
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

export function effectsOf(tasks: Counted[]): Effects {
  function contrastOf(effect: keyof Effects): Contrast {
    const counted = tasks.filter(({ tally }) => tally[effect][1] > 0);
    function arm(wanted: boolean): Figure {
      const rows = counted
        .filter(({ assisted }) => assisted === wanted)
        .map(({ goal, tally }) => ({ cluster: goal, total: tally[effect][0], n: tally[effect][1] }));
      return effect === "seconds" ? clusteredMean(rows, { positive: true }) : clusteredShare(rows);
    }
    const [assisted, unassisted] = [arm(true), arm(false)];
    const goals = new Set(counted.map(({ goal }) => goal)).size;
    return { assisted, unassisted, difference: difference(assisted, unassisted, goals) };
  }
  return {
    seconds: contrastOf("seconds"),
    steps: contrastOf("steps"),
    disputed: contrastOf("disputed"),
    outcomes: contrastOf("outcomes"),
  };
}
