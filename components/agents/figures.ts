import type { Format } from "@/components/charts/scale";
import { percent } from "@/components/overview/format";
import type { AgentBreakdown, AgentPolicy, AgentReport } from "@/lib/contracts/agents";
import { type Headline, HEADLINE_NAMES, HEADLINES } from "@/lib/domain/agents/names";
import type { Figure } from "@/lib/domain/agreement/estimate";

/** One policy's figure, with what is needed to show it and to open its runs. */
export interface Subject {
  policy: AgentPolicy;
  measure: string;
  title: string;
  figure: Figure;
  format: Format;
  /** What a share counts, such as "steps". A mean has none. */
  of?: string;
  /** What a share's hits and misses are called. */
  sides?: [hits: string, misses: string];
}

export type Open = (subject: Subject) => void;

export const decimal: Format = (value) =>
  value.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const score: Format = (value) => value.toFixed(2);

export const HEADLINE_LOOKS: Record<
  Headline,
  Pick<Subject, "format" | "of" | "sides"> & { meaning: string }
> = {
  outcome: { format: percent, of: "runs", sides: ["Succeeded", "Did not"], meaning: "Runs that succeeded" },
  correctSteps: {
    format: percent,
    of: "steps",
    sides: ["With a correct step", "With another label"],
    meaning: "Of labelled steps",
  },
  runLength: { format: decimal, meaning: "Mean length" },
  subgoalsMet: {
    format: percent,
    of: "subgoals",
    sides: ["With one met", "With one short"],
    meaning: "Fully",
  },
  processScore: { format: score, meaning: "Mean, from 0 to 1" },
  recovery: { format: percent, of: "runs", sides: ["Recovered", "Did not"], meaning: "After a first error" },
  withError: { format: percent, of: "runs", sides: ["With an error", "With none"], meaning: "" },
  firstErrorStep: { format: decimal, meaning: "" },
};

export const headline = (policy: AgentPolicy, measure: Headline): Subject => ({
  ...HEADLINE_LOOKS[measure],
  policy,
  measure,
  title: HEADLINE_NAMES[measure],
  figure: policy.figures[measure],
});

export function subjectsOf(
  { title, of, measures }: AgentBreakdown,
  policy: AgentPolicy,
  index: number,
): Subject[] {
  return measures.map(({ id, label, kind, figures }) => ({
    policy,
    measure: id,
    title: `${title}: ${label}`,
    figure: figures[index]!,
    ...(kind === "share" ? { format: percent, of } : { format: decimal }),
  }));
}

export function findSubject(
  { policies, breakdowns }: AgentReport,
  policyId?: string,
  measure?: string,
): Subject | undefined {
  const index = policies.findIndex(({ id }) => id === policyId);
  const policy = policies[index];
  if (!policy) return undefined;
  return [
    ...HEADLINES.map((name) => headline(policy, name)),
    ...breakdowns.flatMap((breakdown) => subjectsOf(breakdown, policy, index)),
  ].find((subject) => subject.measure === measure);
}
