import type { PropagationPolicy } from "@/lib/domain/cells/propagation";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import type { Field, Scope } from "@/lib/domain/rubric/schema";
import { count, number } from "@/lib/domain/wording";
import type { CardFacts } from "./facts";
import { type Blocks, percent, table, text } from "./markup";

const ORIGINS = [
  ["review", "Reviewed: approved after a second, blind pass"],
  ["consensus", "Agreed: several blind passes gave the same answers"],
  ["adjudication", "Adjudicated: a lead ruled on what was disputed"],
  ["submission", "Single: one pass, which nobody checked"],
  ["adoption", "Adopted: imported labels, made elsewhere"],
] as const;

const PROPAGATION: Record<PropagationPolicy, string> = {
  propagate: "A step after an error inherits -1 unless it is marked otherwise, until a step recovers.",
  "first-error": "Steps after the first -1 are left unlabelled.",
  none: "Every step is labelled on its own.",
};

const PREFIXES: Record<Scope, string> = { goal: "goal", step: "steps.N", subgoal: "subgoals.ID", run: "run" };
const FREE_ANSWERS: Partial<Record<Field["type"], string>> = {
  subgoal: "The answer is a subgoal's id, or `none`.",
  step: "The answer is a step's index, from 0.",
  agent: "The answer is an agent's name.",
  count: "The answer is a count.",
  ranges: "The answer is a list of step ranges.",
  text: "The answer is free text.",
  action: "The answer is JSON text with `actions` and `message`, as a step has them.",
};

export const cellName = ({ scope, key }: Field): string => `\`${PREFIXES[scope]}.${key}\``;

function workflowOf({ project: { workflow, settings } }: CardFacts): string {
  if (workflow === "single") return "In this project a submission is gold, with no review and no audit.";
  const { gatePercent, scaleTolerance, reworkRounds, auditOneIn, overlapAnnotators } = settings;
  const overlap = workflow === "overlap";
  return [
    overlap
      ? `In this project ${overlapAnnotators} annotators each label a run without seeing any other's answers.`
      : "In this project an annotator and a reviewer each label a run without seeing the other's answers.",
    overlap
      ? "The run is disputed if any two of them differ on any cell."
      : `The run is disputed if they differ on over ${gatePercent}% of its step cells or step labels, or on any goal, subgoal or run cell.`,
    scaleTolerance > 0 && `Answers on a scale may be ${scaleTolerance} apart.`,
    reworkRounds > 0 && !overlap
      ? `What is still disputed after ${count(reworkRounds, "round")} of rework goes to a lead.`
      : "A dispute goes to a lead.",
    ["Audits are off.", "Every approval gets a blind audit."][auditOneIn] ??
      `One approval in ${auditOneIn} is drawn at random for a blind audit.`,
    "These are the settings at the time of freezing.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function originSection(facts: CardFacts): Blocks {
  const { via, adopted, assisted, madeHere, reworked, selfAdjudicated, contested, cells } = facts.census;
  const sources = adopted.all.map(({ thing, count }) => [text(thing.name), text(thing.source), count]);
  return [
    "## How the gold came about",
    table(
      ["Origin", "Runs"],
      ORIGINS.filter(([key]) => via[key] > 0).map(([key, words]) => [words, via[key]]),
    ),
    madeHere > 0 && `${workflowOf(facts)} ${PROPAGATION[facts.project.settings.propagation]}`,
    reworked > 0 && `Rework was needed on ${count(reworked, "run")}.`,
    selfAdjudicated > 0 &&
      `On ${count(selfAdjudicated, "run")} the lead who ruled had also worked on the run, as there was no other lead.`,
    sources.length > 0 &&
      "Adopted labels are the work of those who made the sets below, not of this project's team. Credit them, and keep to their terms.",
    sources.length > 0 && table(["Label set", "Source", "Runs"], sources),
    assisted.all.length > 0 &&
      "On some runs an annotator saw a signal's suggestions before answering; reviewers and auditors did not. Do not score a signal on the runs that name it under `assistedBy` in their provenance.",
    assisted.all.length > 0 &&
      table(
        ["Suggestions from", "Runs"],
        assisted.all.map(({ thing, count }) => [text(thing), count]),
      ),
    "### Contested cells",
    contested.cells > 0
      ? `The two sides still differed at approval on ${number(contested.cells)} of ${count(cells, "cell")} (${percent(contested.cells / cells)}), in ${count(contested.tasks, "run")}. Each was conceded, within the allowance or ruled on, and is marked \`contested\` in the data.`
      : `No cell was contested at approval, of ${number(cells)}.`,
  ];
}

export function rubricSection({ rubrics, census, project }: CardFacts): Blocks {
  const { falseClaimDeduction, sideEffectDeduction } = project.settings;
  return rubrics.flatMap(({ id, number: version, rubric }) => [
    `## Rubric: ${text(rubric.name)}, version ${version}`,
    `The rubric of ${count(census.rubrics.of(id), "run")}. ${text(rubric.description)}`,
    usesSubgoals(rubric) &&
      `The process score is the mean credit of a run's subgoals, less ${falseClaimDeduction} for a false claim and ${sideEffectDeduction} for a side effect.`,
    ...rubric.fields.flatMap((field) => [
      `### ${text(field.label)}`,
      `${cellName(field)}: ${text(field.question)} ${FREE_ANSWERS[field.type] ?? ""}`.trimEnd(),
      field.options !== undefined &&
        table(
          ["Value", "Name", "Definition", "Cells"],
          field.options.map(({ value, label, definition }) => [
            text(String(value)),
            text(label),
            text(definition),
            census.timesAnswered(id, field, value),
          ]),
        ),
    ]),
  ]);
}
