import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { downloadZip } from "client-zip";
import type { Marks } from "@/lib/domain/cells/cell";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import type { Actor } from "../auth/actor";
import { runImport } from "../imports/run-import";
import { receiveImport } from "../imports/start-import";
import { runtime } from "../runtime/current";

export interface Readings {
  id: string;
  /** Every cell, as the script planted it. */
  planted: Marks;
  /** The cells on which a second reader differs. */
  other: Marks;
}

export const recorded = (name: string): string => path.join(runtime().config.root, "examples/demo", name);

export async function readLines<Line>(name: string): Promise<Line[]> {
  const lines = (await readFile(recorded(name), "utf8")).trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Line);
}

export const readLabels = (): Promise<Readings[]> => readLines("labels.jsonl");
export const readRuns = (): Promise<Trajectory[]> => readLines("runs/runs.jsonl");

/** An upload like any other, run at once instead of from the job queue. */
export async function importRecordings(lead: Actor, slug: string): Promise<void> {
  const screens = await readdir(recorded("runs/screens"));
  const names = ["runs.jsonl", ...screens.map((name) => `screens/${name}`)];
  const files = await Promise.all(
    names.map(async (name) => ({ name, input: await readFile(recorded(`runs/${name}`)) })),
  );
  const { id } = await receiveImport(lead, { slug, name: "demo-runs.zip" }, downloadZip(files));
  await runImport(id);
}
