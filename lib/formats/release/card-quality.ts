import type { AgreementSummary } from "@/lib/domain/agreement/estimate";
import { NO_PAIRS } from "@/lib/domain/releases/figures";
import type { Field } from "@/lib/domain/rubric/schema";
import { count } from "@/lib/domain/wording";
import { cellName } from "./card-method";
import type { CardFacts } from "./facts";
import { type Blocks, coefficient, Estimates, percent, table } from "./markup";

export function agreementSection({ agreement: { tasks, fields }, rubrics }: CardFacts): Blocks {
  if (tasks === 0) return ["## Agreement", `Agreement is undefined (n = 0). ${NO_PAIRS}`];
  const estimates = new Estimates();
  const row = (name: string, summary: AgreementSummary): (string | number)[] => [
    name,
    summary.n,
    summary.clusters,
    estimates.cell(summary.percent, percent),
    estimates.cell(summary.cohenKappa, coefficient),
    estimates.cell(summary.krippendorffAlpha, coefficient),
  ];
  // A field whose values changed between versions of the rubric has a row for each form.
  function nameOf(field: Field): string {
    const forms = fields.filter((other) => cellName(other.field) === cellName(field));
    const version = rubrics.find(({ rubric }) => rubric.fields.includes(field))?.number;
    return forms.length > 1 ? `${cellName(field)}, as in version ${version}` : cellName(field);
  }
  const rows = fields.flatMap(({ field, all, withoutInherited }) => [
    row(nameOf(field), all),
    ...(withoutInherited ? [row(`${nameOf(field)}, without inherited`, withoutInherited)] : []),
  ]);
  return [
    "## Agreement",
    `Between the first blind submissions of each pair of people who labelled a run, before any concession or rework, on ${count(tasks, "run")} of this release. Runs that never became gold are not counted. In brackets is a 95% interval that resamples whole goals; n is the number of cells that both answered.`,
    table(["Cell", "n", "Goals", "Same answer", "Cohen's κ", "Krippendorff's α"], rows),
    estimates.notes,
  ];
}

export function auditSection({ audit, awaitingRuling }: CardFacts): Blocks {
  const heading = "## Errors left in gold";
  const waiting =
    awaitingRuling > 0 &&
    `Audits had also taken ${count(awaitingRuling, "run")} out of the project's gold to wait for a ruling. That is not counted here, so the gold may be worse than it appears.`;
  if (audit.tasks.n === 0)
    return [heading, `The estimate is undefined (n = 0). ${audit.tasks.reason}`, waiting];

  const estimates = new Estimates();
  const rows = (
    [
      ["Cells", audit.cells],
      ["Step labels", audit.labels],
      ["Runs with any wrong cell", audit.tasks],
    ] as const
  ).map(([name, rate]) => [
    name,
    rate.n,
    rate.clusters,
    Math.round((rate.value ?? 0) * rate.n),
    estimates.cell(rate, percent),
  ]);
  return [
    heading,
    `A blind audit checked ${count(audit.tasks.n, "run")} of this release, drawn at random. What adjudication changed after those audits is corrected here. ${
      audit.unaudited > 0
        ? `Its share is the estimate of what is still wrong in the ${count(audit.unaudited, "reviewed run")} that no audit checked`
        : "No reviewed run is left unchecked, so its share says how often approval alone was wrong"
    }, with a 95% interval that resamples whole goals.`,
    table(["Of", "n", "Goals", "Changed", "Estimated share wrong"], rows),
    estimates.notes,
    "This misses errors that the auditor made too, and differences too few to send a run to adjudication. It says nothing of adopted or single-pass labels.",
    waiting,
  ];
}
