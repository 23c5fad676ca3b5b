export const HEADLINE_NAMES = {
  outcome: "Outcome rate",
  correctSteps: "Correct steps",
  runLength: "Steps a run",
  subgoalsMet: "Subgoals met",
  processScore: "Process score",
  recovery: "Recovery rate",
  withError: "Runs with an error",
  firstErrorStep: "Mean step of the first error",
} as const;
export type Headline = keyof typeof HEADLINE_NAMES;
export const HEADLINES = Object.keys(HEADLINE_NAMES) as [Headline, ...Headline[]];

export interface PolicyName {
  name: string | null;
  version: string | null;
}

export const policyTitle = ({ name, version }: PolicyName): string =>
  `${name ?? "Unnamed agent"}${version === null ? "" : ` (${version})`}`;
