import { Command, InvalidArgumentError } from "commander";
import { endpointFields } from "@/lib/contracts/models";
import { readLimits } from "@/lib/domain/limits";
import { listImages, withoutImages } from "@/lib/domain/trajectory/images";
import { count } from "@/lib/domain/wording";
import { readImport } from "@/lib/formats/read-import";
import type { Sample } from "./env-session";
import { runTests, type TestResult } from "./env-tests";
import { say } from "./terminal";

interface Options {
  runs: number;
  timeout: number;
  concurrency: number;
  arg?: Record<string, string>;
  json?: boolean;
}

const KEY_SETTING = "GOLDSTEP_ENVIRONMENT_KEY";

const upTo =
  (most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };

function addArgument(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=([^]*)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Write NAME=VALUE.");
  return { ...earlier, [name]: value! };
}

/** The first runs that have steps, as a server would send them. */
async function readSamples(path: string, most: number): Promise<Sample[]> {
  const samples: Sample[] = [];
  for await (const item of readImport(path, {
    limits: readLimits(process.env),
    putImage: async ({ hash }) => hash,
  })) {
    if (item.kind === "problem") say(`${item.file}${item.line ? `:${item.line}` : ""}: ${item.cause}`);
    if (item.kind !== "run" || item.trajectory.steps.length === 0) continue;
    const { trajectory, file, line } = item;
    const id = trajectory.id ?? `${file}:${line}`;
    const hasImages = listImages({ steps: trajectory.steps }).length > 0;
    if (samples.push({ run: { ...withoutImages(trajectory), id }, hasImages }) === most) break;
  }
  if (samples.length === 0) throw new Error(`${path} has no run with a step.`);
  return samples;
}

export async function check(address: string, path: string, options: Options): Promise<void> {
  const baseUrl = endpointFields.baseUrl.safeParse(address);
  if (baseUrl.error) throw new Error(baseUrl.error.issues[0]!.message);
  const key = endpointFields.key.safeParse(process.env[KEY_SETTING] || null);
  if (key.error) throw new Error(`${KEY_SETTING}: ${key.error.issues[0]!.message}`);
  const samples = await readSamples(path, options.runs);
  const target = { baseUrl: baseUrl.data, key: key.data, timeoutMs: options.timeout * 1000 };

  const tests: TestResult[] = [];
  for await (const test of runTests({
    target,
    samples,
    concurrency: options.concurrency,
    args: options.arg ?? {},
  })) {
    tests.push(test);
    if (options.json) continue;
    console.log(`${(test.status === "failed" ? "FAILED" : test.status).padEnd(8)} ${test.title}`);
    if (test.cause) console.log(`         ${test.cause.replace(/\p{Cc}/gu, "\ufffd")}`);
  }
  const [passed, failed, skipped] = ["passed", "failed", "skipped"].map(
    (status) => tests.filter((test) => test.status === status).length,
  );
  const runs = samples.map(({ run }) => run.id);
  console.log(
    options.json
      ? JSON.stringify({ ok: failed === 0, runs, tests }, null, 2)
      : `\n${passed} passed, ${failed} failed, ${skipped} skipped, on ${count(runs.length, "run")}.`,
  );
  if (failed) process.exitCode = 1;
}

export const envCommand: Command = new Command("env")
  .description("work with an environment that forks and probes runs")
  .addCommand(
    new Command("check")
      .description(
        `Test an implementation of the environment protocol. Needs no server. A key goes in ${KEY_SETTING}.`,
      )
      .argument("<address>", "what comes before /describe")
      .argument("<runs>", "a file, folder or zip of runs that it can restore")
      .option("--runs <count>", "how many of the runs to use, from the first", upTo(1000), 3)
      .option("--timeout <seconds>", "how long one call may take", upTo(3600), 300)
      .option("--concurrency <count>", "how many calls it must take at once", upTo(64), 4)
      .option(
        "--arg <name=value>",
        "a value for the checks' parameters of this name; may be repeated",
        addArgument,
      )
      .option("--json", "print JSON")
      .action(check),
  );
