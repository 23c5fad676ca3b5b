import { parse } from "node:path";
import { Command } from "commander";
import { readLimits } from "@/lib/domain/limits";
import { readGold } from "@/lib/formats/read-gold";
import { type NamedFile, scoreFiles } from "./score-files";
import { describeScores } from "./score-text";
import { say } from "./terminal";

interface Options {
  gold: string;
  predictions: string[];
  name?: string[];
  json?: boolean;
}

const LISTED_PROBLEMS = 20;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function nameFiles(files: string[], names?: string[]): NamedFile[] {
  if (names && names.length !== files.length)
    throw new Error("Give one --name for each --predictions, or none.");
  const stems = files.map((file) => parse(file).name);
  const chosen = names ?? (new Set(stems).size === files.length ? stems : files);
  return files.map((file, index) => ({ name: chosen[index]!, file }));
}

export async function score({ gold, predictions, name, json }: Options): Promise<string> {
  const limits = readLimits(process.env);
  const files = nameFiles(predictions, name);
  const { runs, unlabelled } = await readGold(gold, limits);
  const report = await scoreFiles(runs, files, limits);

  if (unlabelled > 0) say(`Runs left out of the gold, as they have no labels: ${unlabelled}.`);
  const helpers = new Set(runs.flatMap(({ helpedBy }) => helpedBy));
  if (!name && helpers.size > 0 && !files.some((file) => helpers.has(file.name)))
    say(
      `Some gold was suggested by or adopted from: ${[...helpers].join(", ")}. To score one of those, give its --name.`,
    );
  for (const { name, file, assistedRuns, unmatched } of report.signals) {
    if (assistedRuns > 0) say(`${name}: gold runs left out, as it helped to label them: ${assistedRuns}.`);
    for (const { line, cause } of unmatched.slice(0, LISTED_PROBLEMS)) say(`${file}:${line}: ${cause}`);
    if (unmatched.length > LISTED_PROBLEMS)
      say(`${file}: and ${unmatched.length - LISTED_PROBLEMS} more, which --json lists.`);
  }
  return json
    ? JSON.stringify(files.length === 1 ? report.signals[0] : report, null, 2)
    : describeScores(report);
}

export const scoreCommand: Command = new Command("score")
  .description("score a judge's or reward model's predictions against gold")
  .requiredOption("--gold <path>", "Gold JSON or another labelled format: a file, folder or zip")
  .requiredOption("--predictions <file>", "a file of predictions; repeat it to compare several", collect)
  .option(
    "--name <name>",
    "the signal's name, once for each file; gold that it helped to label is left out",
    collect,
  )
  .option("--json", "print JSON")
  .action(async (options: Options) => console.log(await score(options)));
