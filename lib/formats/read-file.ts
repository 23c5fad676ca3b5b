import { setImmediate } from "node:timers/promises";
import { LimitError } from "@/lib/domain/limits";
import { causeOf } from "./errors";
import { describe, detect, SUPPORTED } from "./importers/detect";
import type { Importer, Reader, Surroundings } from "./importers/importer";
import { importers } from "./importers/registry";
import { isObject } from "./json";
import type { JsonRecord } from "./records/read-records";
import { finishRun, type PutImage, type Run } from "./run/finish-run";

export type Finding =
  | ({ kind: "run"; format: string; line: number } & Run)
  | { kind: "problem"; line?: number; cause: string }
  /** A record of a known format that holds no run. */
  | { kind: "empty"; line: number; cause: string }
  /** The file as a whole is of no known format. */
  | { kind: "unknown"; line?: number; cause: string };

export interface FileJob extends Surroundings {
  forced?: Importer;
  putImage: PutImage;
  /** What the file's first bytes look like, where that is not JSON. */
  looksLike?: string;
}

interface Rows {
  importer: Importer;
  line: number;
  list: number;
  values: unknown[];
  bytes: number;
  warnings: string[];
}

/** A file that opens with this many unknown records is taken to be something else. */
const PATIENCE = 1000;
const BUSY_MS = 8;

export const unsupported = (what: string): string => `Found ${what}, which is no known format. ${SUPPORTED}`;

/** A failure of the caller's image store, which is no fault of the input and ends the import. */
export class StoreFailure extends Error {}

async function* parseRuns<Input>(
  format: string,
  reader: Reader<Input>,
  input: Input,
  { line, warnings = [] }: { line: number; warnings?: string[] },
  job: FileJob,
): AsyncGenerator<Finding> {
  const problem = (error: unknown): Finding => {
    if (error instanceof StoreFailure) throw error;
    return { kind: "problem", line, cause: causeOf(error) };
  };
  let drafts;
  try {
    drafts = await reader.parse(input, job);
  } catch (error) {
    return yield problem(error);
  }
  if (!Array.isArray(drafts)) drafts = [drafts];
  if (drafts.length === 0) yield { kind: "empty", line, cause: `This ${format} record holds no run.` };
  for (const draft of drafts) {
    if (draft instanceof Error) {
      yield problem(draft);
      continue;
    }
    if (warnings.length > 0) draft.warnings = [...warnings, ...(draft.warnings ?? [])];
    yield await finishRun(draft, job, job.putImage).then(
      (run) => ({ kind: "run", format: draft.format ?? format, line, ...run }),
      problem,
    );
  }
}

async function* parseRows(rows: Rows | undefined, job: FileJob): AsyncGenerator<Finding> {
  if (!rows?.importer.rows || rows.bytes > job.limits.trajectoryBytes) return;
  yield* parseRuns(rows.importer.id, rows.importer.rows, rows.values, rows, job);
}

type Route = { importer: Importer; unit: "record" | "rows" | "list" } | undefined;

function route(value: unknown, open: Rows | undefined, forced: Importer | undefined): Route {
  const among = forced ? [forced] : importers;
  const whole = detect(value, "record", among);
  if (whole) return { importer: whole, unit: "record" };
  if (open) return { importer: open.importer, unit: "rows" };
  const isList = Array.isArray(value);
  const row = detect(isList ? value[0] : value, "rows", among);
  if (row) return { importer: row, unit: isList ? "list" : "rows" };
  return forced && isObject(value)
    ? { importer: forced, unit: forced.record ? "record" : "rows" }
    : undefined;
}

/** Turns the records of one file into runs. */
export async function* readFile(records: AsyncIterable<JsonRecord>, job: FileJob): AsyncGenerator<Finding> {
  let rows: Rows | undefined;
  // Unknown records are held back until it is clear whether the file has any runs at all.
  let unknown: { line: number; cause: string }[] | undefined = [];
  let empty = true;
  let rested = performance.now();

  for await (const record of records) {
    if (performance.now() - rested > BUSY_MS) rested = await setImmediate().then(() => performance.now());
    empty = false;
    const { line, list } = record;
    if (rows && rows.list !== list) {
      yield* parseRows(rows, job);
      rows = undefined;
    }
    if ("cause" in record) {
      if (rows && rows.warnings.length < PATIENCE)
        rows.warnings.push(`Line ${line} could not be read, so the run is incomplete.`);
      // A broken record is a problem, unless the file already looks like something else.
      const foreign = unknown && !record.overLimit && (unknown.length > 0 || job.looksLike);
      if (!foreign) yield { kind: "problem", line, cause: record.cause };
      else if (unknown?.push({ line, cause: record.cause }) === PATIENCE) break;
      continue;
    }

    const { value } = record;
    let found;
    try {
      found = route(value, rows, job.forced);
    } catch (error) {
      yield { kind: "problem", line, cause: causeOf(error) };
      continue;
    }
    if (!found) {
      const cause = unsupported(describe(value));
      if (!unknown) yield { kind: "problem", line, cause };
      else if (unknown.push({ line, cause }) === PATIENCE) break;
      continue;
    }
    for (const held of unknown ?? []) yield { kind: "problem", ...held };
    unknown = undefined;

    const { importer, unit } = found;
    if (unit === "record" && importer.record && isObject(value)) {
      yield* parseRuns(importer.id, importer.record, value, record, job);
    } else if (unit === "list" && importer.rows && Array.isArray(value)) {
      yield* parseRuns(importer.id, importer.rows, value, record, job);
    } else {
      rows ??= { importer, line, list, values: [], bytes: 0, warnings: [] };
      if (rows.bytes > job.limits.trajectoryBytes) continue;
      rows.values.push(value);
      rows.bytes += record.bytes;
      if (rows.bytes <= job.limits.trajectoryBytes) continue;
      rows.values = [];
      yield {
        kind: "problem",
        line: rows.line,
        cause: new LimitError("trajectoryBytes", job.limits).message,
      };
    }
  }
  yield* parseRows(rows, job);
  if (unknown?.[0] && job.looksLike) yield { kind: "unknown", cause: unsupported(job.looksLike) };
  else if (unknown?.[0]) yield { kind: "unknown", ...unknown[0] };
  if (empty) yield { kind: "unknown", cause: "The file holds no records." };
}
