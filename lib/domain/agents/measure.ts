import { ClusterSums, type MeanOptions } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";
import type { Field, Option } from "../rubric/schema";
import type { Run } from "./facts";
import type { Layout, Slot } from "./layout";

/** One figure of the report. The same two functions give its value and pick the runs behind it. */
export interface Measure {
  id: string;
  label: string;
  /** How many things of the run are counted. With none, the run is no part of the figure. */
  n(run: Run): number;
  /** How many of those are hits, or the sum of their values. */
  total(run: Run): number;
  /** Present on a mean; anything else is a share. */
  mean?: MeanOptions;
  /** Why it is undefined where nothing was counted. */
  none: string;
}

/** Runs with those of a goal together, and beside each a number for its goal. */
export interface GoalOrder {
  runs: Run[];
  goals: number[];
}

export function figureOf({ n, total, mean, none }: Measure, { runs, goals }: GoalOrder): Figure {
  const sums = new ClusterSums();
  runs.forEach((run, index) => {
    const counted = n(run);
    if (counted > 0) sums.add(goals[index]!, total(run), counted);
  });
  return mean ? sums.mean({ ...mean, noneBecause: none }) : sums.share(none);
}

/** The layouts of the rubric versions, by their numbers. */
export type Layouts = Map<number, Layout>;

/** Adds up the counts at the places that `pick` gives for the run's own rubric version. */
export function counter(layouts: Layouts, pick: (layout: Layout) => number[]): (run: Run) => number {
  const places: number[][] = [];
  for (const [number, layout] of layouts) places[number] = pick(layout);
  return ({ rubric, counts }) => {
    let sum = 0;
    for (const place of places[rubric] ?? []) sum += counts[place]!;
    return sum;
  };
}

export type OptionTest = (option: Option, field: Field) => boolean;

/** The share of a field's answers that pass the test, among the runs whose rubric offers such an answer. */
export function shareOf(
  layouts: Layouts,
  slotIn: string | ((layout: Layout) => Slot | undefined),
  test: OptionTest,
): Pick<Measure, "n" | "total"> {
  const find = typeof slotIn === "string" ? ({ slots }: Layout) => slots.get(slotIn) : slotIn;
  const hits = (layout: Layout): number[] => {
    const slot = find(layout);
    if (slot?.kind !== "options") return [];
    return slot.field.options!.flatMap((option, index) =>
      test(option, slot.field) ? slot.at + 1 + index : [],
    );
  };
  return {
    n: counter(layouts, (layout) => (hits(layout).length > 0 ? [find(layout)!.at] : [])),
    total: counter(layouts, hits),
  };
}

export const is =
  (wanted: Option["value"]): OptionTest =>
  ({ value }) =>
    value === wanted;

/** Each field once, as the latest version that has it words it. */
export function slotsOf(layouts: Layouts): Slot[] {
  const latest = new Map<string, Slot>();
  for (const [, { slots }] of [...layouts].sort(([a], [b]) => b - a))
    for (const slot of slots.values()) if (!latest.has(slot.id)) latest.set(slot.id, slot);
  return [...latest.values()];
}
