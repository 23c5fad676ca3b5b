import type { Run } from "./facts";
import type { Slot } from "./layout";
import { counter, is, type Layouts, type Measure, shareOf, slotsOf } from "./measure";
import type { Headline } from "./names";

/** Measures that belong side by side. */
export interface Breakdown {
  id: string;
  section: "causes" | "firstErrors" | "answers";
  title: string;
  /** What is counted, such as "steps". */
  of: string;
  measures: Measure[];
}

const MOST_NAMES = 6;
const NO_ANSWER = "No run has an answer to this.";
const STEP_RANGES = [
  [1, 1],
  [2, 2],
  [3, 3],
  [4, 5],
  [6, 10],
  [11, 20],
  [21, 50],
  [51, Infinity],
] as const;
/** The chart reaches this far even where every error comes earlier. */
const FEWEST_STEPS = 5;
const FIFTHS = ["0–20%", "20–40%", "40–60%", "60–80%", "80–100%"];

function firstErrors({ n, none }: Measure, runs: Run[]): Breakdown[] {
  const latest = runs.reduce((most, { firstError }) => Math.max(most, (firstError ?? 0) + 1), FEWEST_STEPS);
  const bin = (id: string, label: string, holds: (step: number, steps: number) => boolean): Measure => ({
    id,
    label,
    n,
    none,
    total: ({ firstError, steps }) => Number(holds(firstError! + 1, steps)),
  });
  const byStep = STEP_RANGES.filter(([from]) => from <= latest).map(([from, to]) => {
    const label = from === to ? `${from}` : to === Infinity ? `${from}+` : `${from}–${to}`;
    return bin(`errorStep=${from}`, label, (step) => step >= from && step <= to);
  });
  // A step counts where its middle lies.
  const byPart = FIFTHS.map((label, fifth) =>
    bin(
      `errorPart=${fifth}`,
      label,
      (step, steps) => Math.floor((5 * (2 * step - 1)) / (2 * steps)) === fifth,
    ),
  );
  const shared = { section: "firstErrors", of: "runs with an error" } as const;
  return [
    { ...shared, id: "errorStep", title: "First error by step", measures: byStep },
    { ...shared, id: "errorPart", title: "First error by part of the run", measures: byPart },
  ];
}

function failedRuns({ outcome, withError }: Record<Headline, Measure>): Breakdown {
  const n = (run: Run): number => Number(outcome.n(run) > outcome.total(run) && withError.n(run) > 0);
  const none = "No run with labelled steps has failed.";
  return {
    id: "failed",
    section: "causes",
    title: "Did not succeed",
    of: "runs",
    measures: [
      { id: "failed=error", label: "With a wrong step", n, none, total: withError.total },
      { id: "failed=clean", label: "With no wrong step", n, none, total: (run) => 1 - withError.total(run) },
    ],
  };
}

/** The commonest answers, whatever their letter case, and one measure for the rest. */
function nameMeasures(layouts: Layouts, { id }: Slot, runs: Run[]): Measure[] {
  const places = new Map([...layouts].map(([number, { slots }]) => [number, slots.get(id)]));
  const namesOf = ({ rubric, names }: Run): string[] =>
    names.flatMap(([at, name]) => (at === places.get(rubric)?.at ? name : []));
  const seen = new Map<string, { label: string; times: number }>();
  for (const name of runs.flatMap(namesOf)) {
    const known = seen.get(name.toLowerCase()) ?? { label: name, times: 0 };
    seen.set(name.toLowerCase(), { ...known, times: known.times + 1 });
  }
  const top = new Map(
    [...seen].sort(([a, x], [b, y]) => y.times - x.times || a.localeCompare(b)).slice(0, MOST_NAMES),
  );
  const n = counter(layouts, ({ slots }) => (slots.get(id)?.kind === "names" ? [slots.get(id)!.at] : []));
  const measure = (key: string, label: string, holds: (name: string) => boolean): Measure => ({
    id: key,
    label,
    n,
    none: NO_ANSWER,
    total: (run) => namesOf(run).filter((name) => holds(name.toLowerCase())).length,
  });
  return [
    ...[...top].map(([key, { label }]) => measure(`${id}=${key}`, label, (name) => name === key)),
    ...(seen.size > top.size ? [measure(`${id}:other`, "Anything else", (name) => !top.has(name))] : []),
  ];
}

function answerMeasures(layouts: Layouts, slot: Slot, runs: Run[]): Measure[] {
  const { id, kind } = slot;
  if (kind === "names") return nameMeasures(layouts, slot, runs);
  if (kind === "number") {
    const read = (offset: number): Measure["n"] =>
      counter(layouts, ({ slots }) => (slots.get(id)?.kind === kind ? [slots.get(id)!.at + offset] : []));
    return [{ id, label: "Mean", n: read(0), total: read(1), mean: { positive: true }, none: NO_ANSWER }];
  }
  const older = [...layouts.values()].flatMap(({ slots }) => slots.get(id)?.field.options ?? []);
  return [...slot.field.options!, ...older]
    .filter(({ value }, index, all) => all.findIndex((option) => option.value === value) === index)
    .map(({ value, label }) => ({
      id: `${id}=${JSON.stringify(value)}`,
      label: slot.field.type === "scale" ? `${value} ${label}` : label,
      none: NO_ANSWER,
      ...shareOf(layouts, id, is(value)),
    }));
}

export const namesCause = ({ field }: Slot): boolean =>
  field.type === "agent" || /^cause|Cause/.test(field.key);

function faults(layouts: Layouts, slots: Slot[]): Breakdown {
  const measures = slots
    .filter(({ id }) => id === "run.falseClaim" || id === "run.sideEffects")
    .map(({ id, field }) => ({
      id: `fault:${id}`,
      label: field.label,
      none: NO_ANSWER,
      ...shareOf(layouts, id, is(true)),
    }));
  return { id: "faults", section: "causes", title: "Faults", of: "runs", measures };
}

/** Those that have something to count in these runs. */
export function breakdownsOf(
  layouts: Layouts,
  headlines: Record<Headline, Measure>,
  runs: Run[],
): Breakdown[] {
  const slots = slotsOf(layouts);
  const answers = slots.map((slot): Breakdown => ({
    id: slot.id,
    section: namesCause(slot) ? "causes" : "answers",
    title: slot.field.label,
    of: `${slot.field.scope}s`,
    measures: answerMeasures(layouts, slot, runs),
  }));
  return [
    ...answers,
    faults(layouts, slots),
    failedRuns(headlines),
    ...firstErrors(headlines.firstErrorStep, runs),
  ].filter(({ measures }) => measures.some(({ n }) => runs.some((run) => n(run) > 0)));
}
