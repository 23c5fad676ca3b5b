import { sumOf } from "@/lib/domain/sums";
import { count, number } from "@/lib/domain/wording";
import { agreementSection, auditSection } from "./card-quality";
import { originSection, rubricSection } from "./card-method";
import type { CardFacts } from "./facts";
import { recordsPath, SUMS_PATH, tablePath } from "./layout";
import { type Blocks, table, text, yamlString } from "./markup";

const LISTED_POLICIES = 50;

const total = ({ sizes }: CardFacts, of: "tasks" | "goals" | "steps"): number =>
  sumOf(sizes, (size) => size[of]);

/** Only the table is a config: Gold JSON's free-form objects have no one schema for Arrow to infer. */
export function frontMatter({ name, project, sizes }: CardFacts): string {
  const files = sizes
    .filter(({ tasks }) => tasks > 0)
    .flatMap(({ split }) => [`  - split: ${split}`, `    path: ${tablePath(split)}`]);
  return [
    "---",
    `pretty_name: ${yamlString(`${project.name}: ${name}`)}`,
    "tags:",
    "- agent-trajectories",
    "- process-supervision",
    "configs:",
    "- config_name: default",
    "  data_files:",
    ...files,
    "---\n\n",
  ].join("\n");
}

function opening(facts: CardFacts): Blocks {
  const { name, project, frozenAt, filter, census } = facts;
  const conditions = Object.entries(filter).map(([key, value]) =>
    key === "person" ? "one person's tasks" : `${key} "${text(value)}"`,
  );
  const scope =
    conditions.length > 0 ? `the gold that matched a filter (${conditions.join(", ")})` : "all the gold";
  return [
    `# ${text(`${project.name}: ${name}`)}`,
    `This release holds ${count(total(facts, "tasks"), "agent run")} with ${count(total(facts, "steps"), "step")}, labelled step by step: ${scope} of its Goldstep project on ${frozenAt.toISOString().slice(0, 10)} (UTC).`,
    project.demo &&
      "**This is Goldstep's demo.** Its runs are scripted and its labels are model-labelled. The figures below show what a card reports, and measure no team.",
    census.adopted.all.length > 0 &&
      "**It holds labels made elsewhere.** Their sources are credited under *How the gold came about*.",
  ];
}

function splitsSection(facts: CardFacts): Blocks {
  const { sizes, shares, census } = facts;
  const row = (name: string, counts: number[], labels: typeof census.labels): (string | number)[] => [
    name,
    ...counts,
    labels.correct,
    labels.neutral,
    labels.wrong,
    labels.unlabelled,
  ];
  const rows = sizes
    .filter(({ tasks }) => tasks > 0)
    .map(({ split, goals, tasks, steps }) => row(split, [goals, tasks, steps], census.labelsBySplit[split]));
  const all = row(
    "**All**",
    [total(facts, "goals"), total(facts, "tasks"), total(facts, "steps")],
    census.labels,
  );
  return [
    "## Splits and labels",
    table(["Split", "Goals", "Runs", "Steps", "+1", "0", "-1", "Unlabelled"], [...rows, all]),
    `Each goal was placed by a hash of its text, at shares of ${shares.train}, ${shares.validation} and ${shares.test} in 100 for training, validation and testing. All runs of a goal are in one split, and goals with the same text count as one.`,
    census.inherited > 0 &&
      `Of the labels of -1, ${number(census.inherited)} came by inheritance from an earlier error, and not from a mark on the step itself.`,
  ];
}

function policiesSection({ census }: CardFacts): Blocks {
  const policies = census.policies.all;
  const rest = policies.slice(LISTED_POLICIES);
  const rows = policies
    .slice(0, LISTED_POLICIES)
    .map(({ thing, count }) => [
      text(thing.name ?? "") || "*Not recorded*",
      text(thing.version ?? ""),
      count,
    ]);
  if (rest.length > 0) rows.push([`*${number(rest.length)} more*`, "", sumOf(rest, ({ count }) => count)]);
  return ["## Policies", table(["Policy", "Version", "Runs"], rows)];
}

function filesSection({ sizes, names }: CardFacts): Blocks {
  const { split } = sizes.find(({ tasks }) => tasks > 0)!;
  return [
    "## Files",
    table(
      ["Path", "Holds"],
      [
        ["`data/SPLIT.parquet`", "One row a step, with a fixed schema. This is the default config."],
        ["`SPLIT.gold.jsonl`", "Gold JSON: one whole run a line, with every cell, note and its provenance."],
        ["`images/`", "Any screenshots, which Gold JSON names by their path from this folder."],
        [`\`${SUMS_PATH}\``, `A checksum for every other file. Check with \`sha256sum -c ${SUMS_PATH}\`.`],
      ],
    ),
    [
      "```python",
      "import json",
      "from datasets import load_dataset",
      "",
      'steps = load_dataset("path/to/this/folder")',
      `with open("path/to/this/folder/${recordsPath(split)}", encoding="utf-8") as lines:`,
      "    runs = [json.loads(line) for line in lines]",
      "```",
    ].join("\n"),
    `A row's \`run_id\` is its run's \`id\`, and step indexes start at 0. In the provenance, people appear under ${names ? "their names" : "pseudonyms"}.`,
  ];
}

/** The dataset card's Markdown, which follows its front matter. */
export function cardBody(facts: CardFacts): string {
  const sections = [
    opening,
    splitsSection,
    policiesSection,
    originSection,
    agreementSection,
    auditSection,
    rubricSection,
    filesSection,
  ];
  return `${sections
    .flatMap((section) => section(facts))
    .filter(Boolean)
    .join("\n\n")}\n`;
}
