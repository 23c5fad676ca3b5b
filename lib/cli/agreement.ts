import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { Command, Option } from "commander";
import type { StatisticName } from "@/lib/domain/agreement/estimate";
import { type AgreementSummary, type Level, summarizeAgreement } from "@/lib/domain/agreement/summary";
import { clip } from "@/lib/formats/errors";
import { type RatingTable, readRatingTable } from "@/lib/formats/tables/rating-table";
import { say } from "./terminal";

type Options = Parameters<typeof readRatingTable>[1] & { json?: boolean };

const TITLES: Record<StatisticName, string> = {
  percent: "Percent agreement",
  cohenKappa: "Cohen's kappa",
  cohenKappaLinear: "  linear weights",
  cohenKappaQuadratic: "  quadratic weights",
  fleissKappa: "Fleiss' kappa",
  krippendorffAlpha: "Krippendorff's alpha",
  gwetAc1: "Gwet's AC1",
};

function describe(
  summary: AgreementSummary,
  { raters, scale, clusteredBy }: RatingTable,
  level: Level,
): string {
  const weighted = level !== "nominal" && summary.cohenKappa.value !== null;
  const names = (Object.keys(TITLES) as StatisticName[]).filter(
    (name) => weighted || !/^cohenKappa./.test(name),
  );
  const rows = names.map((name) => {
    const { value, low, high, reason } = summary[name];
    const show = (figure: number): string =>
      name === "percent" ? `${(figure * 100).toFixed(1)}%` : figure.toFixed(3).replace("-0.000", "0.000");
    const interval = low === null || high === null ? reason : `${show(low)} to ${show(high)}`;
    return `${TITLES[name].padEnd(20)} ${(value === null ? "undefined" : show(value)).padStart(10)}   ${interval}`;
  });
  return [
    `Items with two or more ratings: ${summary.n}. Raters: ${raters.length}.`,
    `Labels (${level}): ${clip(scale.join(", "), 200).replace(/\p{Cc}/gu, "\ufffd") || "none"}`,
    "",
    `${"value".padStart(31)}   95% interval`,
    ...rows,
    "",
    clusteredBy
      ? `The intervals resample the ${summary.clusters} groups of the column "${clusteredBy}".`
      : "The intervals take items as independent. If they share a run or a goal, name that column with --cluster.",
  ].join("\n");
}

const list = (text: string): string[] => text.split(",").map((each) => each.trim());

export const agreementCommand: Command = new Command("agreement")
  .description("measure agreement in a table with the columns item, rater and label")
  .argument("<file>", "a CSV or TSV file, or - for standard input")
  .addOption(
    new Option("--level <level>", "how labels differ, for alpha and weighted kappa")
      .choices(["nominal", "ordinal", "interval"])
      .default("nominal"),
  )
  .option("--scale <labels>", "every allowed label in order, such as -1,0,1 (default: those used)", list)
  .option("--missing <labels>", "labels that mean no rating, beside an empty cell and NA", list)
  .option("--cluster <column>", "the column that groups dependent items (default: cluster or goal)")
  .option("--item <columns>", "the columns that name an item, such as run,step", list)
  .option("--rater <column>", "the column that names the rater")
  .option("--label <column>", "the column that holds the label")
  .addOption(
    new Option("--raters <columns>", "in a table with a column for each rater: those to compare")
      .argParser(list)
      .conflicts(["rater", "label"]),
  )
  .option("--json", "print JSON")
  .action(async (file: string, options: Options) => {
    const table = readRatingTable(await (file === "-" ? buffer(process.stdin) : readFile(file)), options);
    const { items, raters, scale, clusteredBy, notes } = table;
    const { level } = options;
    const summary = summarizeAgreement(items, { scale, level });
    for (const note of notes) say(note);
    const facts = { raters: raters.length, level, scale, clusteredBy };
    console.log(
      options.json ? JSON.stringify({ ...summary, ...facts }, null, 2) : describe(summary, table, level),
    );
  });
