import type { Estimate } from "@/lib/domain/agreement/estimate";
import {
  COEFFICIENTS,
  COMPARED,
  FIGURE_TITLES,
  type FigureName,
  FIGURES,
  PICKS,
} from "@/lib/domain/signals/figures";
import { CONTRAST_TITLES, contrastsIn } from "@/lib/domain/signals/samples-words";
import type { Counted, SharedErrors } from "@/lib/domain/signals/report";
import type { ScoreReport, SignalReport } from "./score-files";
import { type Row, table } from "./table";

type Show = (value: number) => string;

const percent: Show = (value) => `${(value * 100).toFixed(1)}%`;
const decimal: Show = (value) => value.toFixed(3);
const showOf = (name: FigureName): Show => (COEFFICIENTS.includes(name) ? decimal : percent);

const valueOf = ({ value }: Pick<Estimate, "value">, show = percent): string =>
  value === null ? "undefined" : show(value);
const intervalOf = ({ low, high }: Estimate, show = percent): string =>
  low === null || high === null ? "" : `${show(low)} to ${show(high)}`;
const brief = (figure: Estimate, show = percent): string =>
  valueOf(figure, show) + (figure.low === null ? "" : ` (${intervalOf(figure, show)})`);

const HEAD = ["value", "95% interval", "n"];
const columns = (figure: Counted, show = percent): Row => [
  valueOf(figure, show),
  intervalOf(figure, show),
  figure.count === undefined ? String(figure.n || "") : `${figure.count}/${figure.n}`,
];

function figures(signal: SignalReport): string[] {
  const absent = new Map<string, string[]>();
  const rows = FIGURES.flatMap((name) => {
    const { value, reason = "" } = signal[name];
    const [title, show, trivial] = [FIGURE_TITLES[name], showOf(name), signal.baseline[name].value];
    if (value !== null)
      return [[title, ...columns(signal[name], show), trivial === null ? "" : show(trivial), reason]];
    absent.set(reason, [...(absent.get(reason) ?? []), title]);
    return [];
  });
  return [
    ...table(["", ...HEAD, "always +1"], rows),
    ...[...absent].map(([reason, titles]) => `${titles.join(", ")}: undefined. ${reason}`),
  ];
}

function confusion({ confusion, stepAccuracy }: SignalReport): string[] {
  if (stepAccuracy.value === null) return [];
  const rows = ["-1", "0", "+1"].map((label, row) => [`Gold ${label}`, ...confusion[row]!.map(String)]);
  return table(["Predicted", "-1", "0", "+1", "missing"], rows);
}

function calibration({ calibration: { bins } }: SignalReport): string[] {
  const rows = bins.map(({ from, to, meanScore, observed }) => [
    `${from.toFixed(1)} to ${to.toFixed(1)}`,
    decimal(meanScore),
    ...columns(observed),
  ]);
  return rows.length > 0 ? table(["Score", "mean", "gold +1", ...HEAD.slice(1)], rows) : [];
}

function picks({ bestOfN }: SignalReport): string[] {
  if (bestOfN.goals === 0) return [];
  const rows = [...PICKS, "random" as const, "perfect" as const].map((rule) => [
    rule,
    ...columns(bestOfN[rule]),
    bestOfN[rule].reason ?? "",
  ]);
  return table([`Best of N, by ${bestOfN.from}`, "success", "95% interval", "goals"], rows);
}

function policies(signal: SignalReport): string[] {
  if (signal.policies.length < 2) return [];
  const names = (["stepAccuracy", "firstErrorAccuracy", "outcomeAccuracy", "auroc"] as const).filter(
    (name) => signal[name].value !== null,
  );
  return table(
    ["Policy", "runs", ...names.map((name) => FIGURE_TITLES[name])],
    signal.policies.map((row) => [
      row.policy,
      String(row.runs),
      ...names.map((name) => brief(row[name], showOf(name))),
    ]),
  );
}

function samples({ sampled }: SignalReport): string[] {
  if (!sampled) return [];
  const { runs, reward, noSpread, stepAccuracy, firstErrorAccuracy, reading } = sampled;
  const rows = contrastsIn(sampled).map((key) => [
    CONTRAST_TITLES[key],
    ...[stepAccuracy[key], firstErrorAccuracy[key]].flatMap((figure) => [brief(figure), String(figure.n)]),
  ]);
  return [
    ...table(["Sampled judgments", "Step accuracy", "n", "First-error accuracy", "n"], rows),
    `Mean reward of ${reward.n} samples: ${brief(reward)}. No spread in ${brief(noSpread)} of ${runs} runs.`,
    reading,
  ];
}

const describeSignal = (signal: SignalReport): string[] => [
  "",
  `== ${signal.name}`,
  `Gold runs: ${signal.runs}. With no record: ${signal.missingRuns}. Failed: ${signal.failedRuns}.`,
  ...[figures, confusion, calibration, picks, policies, samples].flatMap((section) => section(signal)),
];

function describePair({ a, b, differences, steps }: ScoreReport["comparisons"][number]): string[] {
  const rows = COMPARED.filter((name) => differences[name].value !== null).map((name) => {
    const { excludesZero, reason = "" } = differences[name];
    return [
      FIGURE_TITLES[name],
      ...columns(differences[name], showOf(name)),
      excludesZero ? "excludes 0" : reason,
    ];
  });
  return [
    "",
    `== ${a} less ${b}`,
    `Steps that only the first got right: ${steps.onlyA}. Only the second: ${steps.onlyB}.`,
    ...(rows.length > 0 ? table(["", ...HEAD], rows) : ["They have no figure in common."]),
  ];
}

function describeShared({ signals, all, most, sameLabel }: SharedErrors): string[] {
  if (signals < 2) return [];
  const kinds = { "All are wrong": all, "Most are wrong": most, "All give one wrong label": sameLabel };
  const rows = Object.entries(kinds).map(([title, { observed, independent }]) => [
    title,
    ...columns(observed),
    valueOf({ value: independent }),
  ]);
  return [
    "",
    `== Errors that the ${signals} signals share`,
    ...table(["Steps", ...HEAD, "if independent"], rows),
  ];
}

/** Policy names come from the input, which must not be able to drive the terminal. */
export const describeScores = ({ signals, comparisons, sharedErrors }: ScoreReport): string =>
  [...signals.flatMap(describeSignal), ...comparisons.flatMap(describePair), ...describeShared(sharedErrors)]
    .slice(1)
    .map((line) => line.replace(/\p{Cc}/gu, "\ufffd"))
    .join("\n");
