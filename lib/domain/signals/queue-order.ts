import type { Answers } from "./prediction";
import { meanOf, sumOf } from "../sums";

export const ORDERS = ["import", "random", "uncertainty", "entropy", "disagreement"] as const;
export type OrderBy = (typeof ORDERS)[number];

export const DEFAULT_RANDOM_PERCENT = 20;

/** The fewest and the most signals that each order takes. */
export const SIGNALS_TAKEN: Record<OrderBy, [least: number, most: number]> = {
  import: [0, 0],
  random: [0, 0],
  uncertainty: [1, 1],
  entropy: [0, 1],
  disagreement: [2, 10],
};

export const usesSignal = (by: OrderBy): boolean => SIGNALS_TAKEN[by][1] > 0;

// A run's key says how soon it should be labelled: higher is sooner, and null is no opinion.

const known = <T>(values: (T | null)[] = []): T[] => values.filter((value) => value !== null);

const mean = (values: number[]): number | null => (values.length > 0 ? meanOf(values) : null);

/** The share of pairs of opinions that differ, averaged over the steps and the outcome. */
export function disagreement(opinions: Answers[]): number | null {
  const rows = opinions.map(({ outcome, labels }) => [outcome, ...labels]);
  const shares = (rows[0] ?? []).map((_, at) => {
    const said = known(rows.map((row) => row[at] ?? null));
    if (said.length < 2) return null;
    const alike = [-1, 0, 1].map((label) => said.filter((each) => each === label).length);
    return 1 - sumOf(alike, (n) => n * (n - 1)) / (said.length * (said.length - 1));
  });
  return mean(known(shares));
}

/** Scores can be near 0.5 only where they are chances. */
export const chancesOf = ({ scores }: Answers): (number | null)[] =>
  scores?.every((score) => score === null || (score >= 0 && score <= 1)) ? scores : [];

/** How far a signal's samples differ, or else how near its scores are to 0.5. */
export const uncertainty = (samples: Answers[]): number | null =>
  disagreement(samples) ??
  mean(known(samples.flatMap(chancesOf)).map((score) => 1 - Math.abs(2 * score - 1)));

/** The mean surprise of sampled tokens estimates the entropy that they were drawn with. */
export const surprise = (logprobs: number[] = []): number | null => mean(logprobs.map((each) => -each));

/** A run is as critical as its most open choice. */
export function peakEntropy(steps?: (number | null)[]): number | null {
  const values = known(steps);
  return values.length > 0 ? Math.max(...values) : null;
}

export interface Rankable {
  /** From 0 to 1, and fixed for good. The task is in the random share if this is below the share. */
  draw: number;
  key: number | null;
}

/**
 * Spreads each arm over 0 to 1, so that any stretch of the queue has its part of both. The random share goes in
 * the order of its draws from `floor` up, which sets no pattern by which to tell its tasks from the others.
 */
export function rankTasks<Task extends Rankable>(
  tasks: Task[],
  share: number,
  floor: number,
): [task: Task, rank: number][] {
  const keyOf = ({ key }: Task): number => key ?? -Number.MAX_VALUE;
  const ordered = tasks
    .filter(({ draw }) => draw >= share)
    .sort((a, b) => keyOf(b) - keyOf(a) || a.draw - b.draw);
  return [
    ...tasks
      .filter(({ draw }) => draw < share)
      .map((task): [Task, number] => [task, (task.draw - floor) / (share - floor)]),
    ...ordered.map((task, place): [Task, number] => [task, (place + 0.5) / ordered.length]),
  ];
}

/**
 * The tasks of the random share that were drawn before the first one that nobody has started. These are a random
 * sample however they came to be labelled. Gold further on is not: a priority or an earlier order chose it.
 */
export function reachedSample<Task extends { draw: number; unstarted: boolean }>(
  tasks: Task[],
  share: number,
): Task[] {
  const end = firstUnstarted(tasks, share);
  return tasks.filter(({ draw }) => draw < end);
}

export const firstUnstarted = (tasks: { draw: number; unstarted: boolean }[], share: number): number =>
  tasks.reduce((low, { draw, unstarted }) => (unstarted ? Math.min(low, draw) : low), share);
