import { createReadStream } from "node:fs";
import { Command } from "commander";
import { creditOf } from "@/lib/domain/credit/credit";
import { CREDIT_STATUSES, FACTUAL, type StepCredit } from "@/lib/domain/credit/terms";
import {
  effectWords,
  intervalWords,
  returnWords,
  rolloutCount,
  statusWords,
} from "@/lib/domain/credit/words";
import { groupBy } from "@/lib/domain/group-by";
import { readLimits } from "@/lib/domain/limits";
import { count } from "@/lib/domain/wording";
import { clip } from "@/lib/formats/errors";
import { readRollouts } from "@/lib/formats/rollouts/read-rollouts";
import { table } from "./table";
import { say } from "./terminal";

type Row = StepCredit & { trajectoryId: string };

async function readCredit(file: string): Promise<Row[]> {
  const rollouts = [];
  try {
    const source = file === "-" ? process.stdin : createReadStream(file);
    for await (const { steps, place, ...rollout } of readRollouts(source, readLimits(process.env)))
      rollouts.push(rollout);
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new Error(
      ["ENOENT", "EISDIR"].includes(code) ? `There is no file ${file}.` : `${file}: ${message}`,
      { cause },
    );
  }
  return [...groupBy(rollouts, ({ trajectoryId }) => trajectoryId)].flatMap(([trajectoryId, own]) =>
    creditOf(own).map((step) => ({ trajectoryId, ...step })),
  );
}

function describe(steps: Row[]): string {
  const rows = steps.map((own) => [
    // Ids come from the input, which must not be able to drive the terminal.
    clip(own.trajectoryId, 60).replace(/\p{Cc}/gu, "\ufffd"),
    String(own.step),
    String(rolloutCount(own)),
    own.promise === null ? "" : returnWords(own.promise),
    own.effect === null ? "" : effectWords(own.effect),
    own.interval ? intervalWords(own.interval) : "",
    statusWords(own),
  ]);
  const counts = CREDIT_STATUSES.map(
    (status) => `${steps.filter((own) => own.status === status).length} ${status}`,
  );
  return [
    `${count(steps.length, "step")}, counted from 0: ${counts.join(", ")}.`,
    ...table(["Run", "step", "rollouts", "promise", "effect", "95% interval"], rows),
  ].join("\n");
}

export async function credit(file: string, { json }: { json?: boolean }): Promise<string> {
  const steps = await readCredit(file);
  if (steps.every(({ promise }) => promise === null))
    say(
      `No branch is named "${FACTUAL}", so nothing is measured. Give the recorded action's rollouts that name.`,
    );
  return json ? JSON.stringify({ steps }, null, 2) : describe(steps);
}

export const creditCommand: Command = new Command("credit")
  .description("measure each step's effect from rollouts")
  .argument(
    "<file>",
    "JSON Lines, a JSON array or CSV, with trajectoryId, step, branch and return; - for standard input",
  )
  .option("--json", "print JSON")
  .action(async (file: string, options: { json?: boolean }) => console.log(await credit(file, options)));
