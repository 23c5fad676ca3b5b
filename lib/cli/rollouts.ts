import { basename } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { codeOf } from "@/lib/client/api";
import { download, upload } from "@/lib/client/transfer";
import { describeRollouts, nameFromFile } from "@/lib/client/upload-report";
import { DEFAULT_LAMBDA, ROLLOUT_BYTES, ROLLOUTS_TOO_LARGE } from "@/lib/domain/credit/terms";
import { count } from "@/lib/domain/wording";
import { connected, type Connection, type ConnectionOptions, withConnectionOptions } from "./connection";
import { checkOut, print, save, sayWithheld } from "./save";
import { allSignals, readUpload } from "./signals";
import { say } from "./terminal";

interface Options extends ConnectionOptions {
  name?: string;
  json?: boolean;
  lambda?: number;
  out?: string;
  yes?: boolean;
}

async function send(server: Connection, file: string, options: Options): Promise<void> {
  const { project: slug, name = nameFromFile(basename(file)), json } = options;
  const body = await readUpload(server, slug, file, ROLLOUT_BYTES, ROLLOUTS_TOO_LARGE);
  const report = await upload("POST /projects/{slug}/rollouts", { slug, name }, body, server);
  console.log(json ? JSON.stringify(report) : `${report.signal.name}: ${describeRollouts(report)}`);
}

async function findSignal(server: Connection, { project, name }: Options): Promise<string> {
  const replays = (await allSignals(server, project)).filter(({ kind }) => kind === "replay");
  if (replays.length === 0)
    throw new Error("This project has no rollouts. Fork some steps, or upload rollouts.");
  const [signal, another] = replays.filter((each) => name === undefined || each.name === name);
  if (signal && !another) return signal.id;
  throw new Error(`Give --name with one of: ${replays.map((each) => `"${each.name}"`).join(", ")}.`);
}

async function writeTargets(server: Connection, options: Options): Promise<void> {
  const { project: slug, lambda, out, yes: acknowledge } = options;
  checkOut(out, "targets.jsonl");
  const input = { slug, signalId: await findSignal(server, options), lambda, acknowledge };
  const { body, headers } = await download("GET /projects/{slug}/targets", input, server).catch(
    (error: Error) => {
      throw codeOf(error) === "would-expose" ? new Error(`${error.message} Give --yes to go on.`) : error;
    },
  );
  await (out ? save(body, out) : print(body));
  say(
    `Exported the targets of ${count(Number(headers.get("goldstep-tasks")), "run")}${out ? ` to ${out}` : ""}.`,
  );
  sayWithheld(Number(headers.get("goldstep-withheld")));
}

function fraction(text: string): number {
  if (!/^(0?\.\d+|0|1(\.0*)?)$/.test(text)) throw new InvalidArgumentError("Give a number from 0 to 1.");
  return Number(text);
}

export const rolloutsCommand: Command = new Command("rollouts")
  .description("upload rollouts made elsewhere, and export training targets")
  .addCommand(
    withConnectionOptions(new Command("upload"))
      .description("store a file of rollouts as a replay signal, or add it to one")
      .argument("<file>", "JSON Lines, a JSON array or CSV, with trajectoryId, step, branch and return")
      .option("--name <name>", "the signal's name (default: the file's)")
      .option("--json", "print the report as JSON")
      .action((file: string, options: Options) =>
        connected(options, (server) => send(server, file, options)),
      ),
  )
  .addCommand(
    withConnectionOptions(new Command("targets"))
      .description("write each forked step's promise, progress and advantage as JSON Lines")
      .option("--name <name>", "the replay signal, where the project has several")
      .option(
        "--lambda <number>",
        "the weight of each further step in an advantage",
        fraction,
        DEFAULT_LAMBDA,
      )
      .option("--out <path>", "a file, instead of standard output")
      .option("--yes", "export although you also label, and so give up your blind passes on those tasks")
      .action((options: Options) => connected(options, (server) => writeTargets(server, options))),
  );
