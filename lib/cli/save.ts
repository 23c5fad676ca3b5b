import { createWriteStream, existsSync, rmSync, statSync } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { count } from "@/lib/domain/wording";
import { say } from "./terminal";

export function checkOut(out: string | undefined, example: string): void {
  if (out && !existsSync(dirname(out))) throw new Error(`There is no folder ${dirname(out)}.`);
  if (out && statSync(out, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${out} is a folder. Name a file, such as ${example}.`);
}

export async function print(body: AsyncIterable<Uint8Array>): Promise<void> {
  try {
    await pipeline(body, process.stdout, { end: false });
  } catch (error) {
    // The reader, such as `head`, has all that it wants.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

export function sayWithheld(tasks: number): void {
  if (tasks > 0)
    say(`Withheld ${count(tasks, "task")}, since you hold an open blind pass on the task or its goal.`);
}

/** The file appears whole or not at all, and an earlier one stays until then. */
export async function save(body: AsyncIterable<Uint8Array>, out: string): Promise<void> {
  // Renaming over a pipe or a device would replace it.
  if (existsSync(out) && !statSync(out).isFile()) return pipeline(body, createWriteStream(out));
  const partial = `${out}.${process.pid}.partial`;
  process.once("exit", () => rmSync(partial, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  await pipeline(body, createWriteStream(partial));
  await rename(partial, out);
}
