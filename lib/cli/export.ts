import { extname } from "node:path";
import { Command, Option } from "commander";
import { api, codeOf } from "@/lib/client/api";
import { download } from "@/lib/client/transfer";
import { ZERO_TREATMENTS, type ZeroTreatment } from "@/lib/domain/cells/zero";
import { count } from "@/lib/domain/wording";
import { passes } from "@/lib/formats/exporters/passes";
import { exportFormats } from "@/lib/formats/exporters/registry";
import { connected, type Connection, type ConnectionOptions, withConnectionOptions } from "./connection";
import { filterOption } from "./filter-option";
import { checkOut, print, save, sayWithheld } from "./save";
import { say } from "./terminal";

interface Options extends ConnectionOptions {
  format?: string;
  out?: string;
  zero?: ZeroTreatment;
  names?: boolean;
  filter?: Record<string, string>;
  yes?: boolean;
}

/** The format's id, once it is clear that the options suit it. */
function chooseFormat({ format, out, zero }: Options): string {
  checkOut(out, "gold.jsonl or gold.zip");
  const ending = extname(out ?? "").toLowerCase();
  const chosen = exportFormats.find(({ id, extension }) =>
    format ? id === format : `.${extension}` === ending,
  );
  if (chosen?.binary && !out && process.stdout.isTTY)
    throw new Error(`${chosen.title} is not text. Name a file with --out, or redirect the output.`);
  if (chosen?.needsZero && !zero) {
    throw new Error(
      `${chosen.title} has no label of 0. Give --zero true or --zero false to count a 0 as that, or --zero stop to end each run before its first 0.`,
    );
  }
  return chosen?.id ?? "goldstep";
}

const LACKING = {
  labels: "the step labels or the mistake",
  mistake: "the step labels or the mistake",
  outcome: "the steps or the clear outcome",
  pairs: "the accepted pair",
};

function report(headers: Headers, format: string, out?: string): void {
  const header = (name: string): number => Number(headers.get(`goldstep-${name}`));
  const tasks = count(header("tasks"), format === passes.id ? "task" : "gold task");
  say(`Exported ${format === passes.id ? "the passes of " : ""}${tasks}${out ? ` to ${out}` : ""}.`);
  const { needs } = exportFormats.find(({ id }) => id === format) ?? {};
  const lacking = LACKING[needs ?? "labels"];
  if (header("left-out") > 0)
    say(`Left out ${count(header("left-out"), "gold task")} without ${lacking} that this format needs.`);
  if (format !== passes.id && header("tasks") + header("left-out") + header("withheld") === 0)
    say("A task becomes gold once it is labelled and approved.");
  sayWithheld(header("withheld"));
}

async function runExport(server: Connection, format: string, options: Options): Promise<void> {
  const { project: slug, out, zero, names, filter, yes } = options;
  const selection = { ...filter, slug, format };
  if (format === passes.id && !yes) {
    const forfeitsPasses = await api("GET /projects/{slug}/export/summary", selection, server).then(
      (summary) => summary.forfeitsPasses,
      (error: Error) => codeOf(error) === "would-expose" || Promise.reject(error),
    );
    if (forfeitsPasses) {
      throw new Error(
        "You also label in this project, and will never be given a blind pass on a task in this export. Give --yes to go on.",
      );
    }
  }

  const zip = /\.zip$/i.test(out ?? "");
  const response = await download("GET /projects/{slug}/export", { ...selection, zip, zero, names }, server);
  if (!response.headers.has("goldstep-tasks"))
    throw new Error(`${server.origin} did not answer with an export. Is Goldstep running there?`);
  await (out ? save(response.body, out) : print(response.body));
  report(response.headers, format, out);
}

export const exportCommand: Command = withConnectionOptions(new Command("export"))
  .description("write a project's gold set, or every pass")
  .addOption(
    new Option(
      "--format <format>",
      "what to write: by default goldstep, or csv or parquet if --out ends so",
    ).choices(exportFormats.map(({ id }) => id)),
  )
  .option("--out <path>", "a file, instead of standard output; a .zip holds the images as files")
  .addOption(filterOption())
  .addOption(
    new Option(
      "--zero <treatment>",
      "what a label of 0 becomes, in a format with only true and false",
    ).choices(ZERO_TREATMENTS),
  )
  .option("--names", "real names in place of pseudonyms")
  .option("--yes", "export passes although you also label, and so give up your blind passes on those tasks")
  .action((options: Options) => {
    const format = chooseFormat(options);
    return connected(options, (server) => runExport(server, format, options));
  });
