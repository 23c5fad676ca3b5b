import type { Deductions } from "../cells/summary";
import type { Run } from "./facts";
import { decisiveField, hasStepLabel, type Layout, type Slot } from "./layout";
import { is, type Layouts, type Measure, type OptionTest, shareOf, slotsOf } from "./measure";
import { HEADLINE_NAMES, type Headline } from "./names";

/** The answers that a rubric marks as good, or else yes and +1. */
const isSuccess: OptionTest = ({ value, tone }, { options, type }) =>
  options?.some((option) => option.tone === "good")
    ? tone === "good"
    : value === true || (type === "ternary" && value === 1);

/** The questions about a whole run that could say whether it succeeded. */
export const outcomeSlots = (layouts: Layouts): Slot[] =>
  slotsOf(layouts).filter(
    ({ field }) => field.scope === "run" && field.options?.some((option) => isSuccess(option, field)),
  );

export function outcomeSlot({ slots }: Layout, chosen?: string): Slot | undefined {
  return chosen ? slots.get(`run.${chosen}`) : (slots.get("run.outcome") ?? slots.get("run.result"));
}

export function headlineMeasures(
  layouts: Layouts,
  { falseClaimDeduction, sideEffectDeduction }: Deductions,
  chosenOutcome?: string,
): Record<Headline, Measure> {
  const some = (test: (layout: Layout) => unknown): boolean => [...layouts.values()].some(test);
  const noLabels = some(hasStepLabel) ? undefined : "The rubric does not label steps correct or wrong.";
  const noStatus = some(({ slots }) => slots.has("subgoal.status"))
    ? undefined
    : "The rubric gives subgoals no status.";
  const noOutcome = some((layout) => outcomeSlot(layout, chosenOutcome))
    ? undefined
    : outcomeSlots(layouts).length > 0
      ? "Choose the question that says whether a run succeeded."
      : "The rubric does not ask whether a run succeeded.";

  const labels = shareOf(
    layouts,
    (layout) => (hasStepLabel(layout) ? layout.slots.get("step.label") : undefined),
    is(1),
  );
  const falseClaim = shareOf(layouts, "run.falseClaim", is(true)).total;
  const sideEffects = shareOf(layouts, "run.sideEffects", is(true)).total;
  const erred = (run: Run): number => Number(run.firstError !== null);

  const measures: Record<Headline, Omit<Measure, "id" | "label">> = {
    outcome: {
      ...shareOf(layouts, (layout) => outcomeSlot(layout, chosenOutcome), isSuccess),
      none: noOutcome ?? "No run has its outcome labelled.",
    },
    correctSteps: { ...labels, none: noLabels ?? "No step is labelled." },
    runLength: {
      n: () => 1,
      total: ({ steps }) => steps,
      mean: { positive: true },
      none: "There are no runs.",
    },
    subgoalsMet: {
      ...shareOf(layouts, "subgoal.status", is("fully")),
      none: noStatus ?? "No subgoal has a status.",
    },
    processScore: {
      n: ({ credit }) => Number(credit !== null),
      total: (run) =>
        Math.max(
          0,
          run.credit! - falseClaim(run) * falseClaimDeduction - sideEffects(run) * sideEffectDeduction,
        ),
      mean: { within: [0, 1] },
      none: noStatus ?? "No run has a subgoal that counts.",
    },
    recovery: {
      n: ({ recovered }) => Number(recovered !== null),
      total: ({ recovered }) => Number(recovered),
      none: noLabels ?? "No run has a labelled step after an error.",
    },
    withError: {
      n: (run) => Number(labels.n(run) > 0),
      total: erred,
      none: noLabels ?? "No step is labelled.",
    },
    firstErrorStep: {
      n: erred,
      total: ({ firstError }) => firstError! + 1,
      mean: { positive: true },
      none: (some(decisiveField) ? undefined : noLabels) ?? "No run has an error.",
    },
  };
  return Object.fromEntries(
    Object.entries(measures).map(([id, measure]) => [
      id,
      { ...measure, id, label: HEADLINE_NAMES[id as Headline] },
    ]),
  ) as Record<Headline, Measure>;
}
