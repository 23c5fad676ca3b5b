import { LimitError } from "@/lib/domain/limits";
import { sumOf } from "@/lib/domain/sums";
import { causeOf, clip, FormatError } from "./errors";
import type { Importer, Surroundings } from "./importers/importer";
import { type Finding, readFile, StoreFailure, unsupported } from "./read-file";
import { readRecords } from "./records/read-records";
import type { PutImage, Run } from "./run/finish-run";
import { evalBookkeeping } from "./sources/eval-log";
import type { Expansion } from "./sources/expansion";
import { FileTree } from "./sources/file-tree";
import { Neighbours } from "./sources/neighbours";
import { peek, sniff } from "./sources/sniff";
import { openZip } from "./sources/zip";

export type ImportItem =
  | ({ kind: "run"; format: string; file: string; line: number; progress: number } & Run)
  | { kind: "problem"; file: string; line?: number; cause: string }
  | { kind: "skipped"; file: string; reason: string };

export interface Job extends Omit<Surroundings, "files"> {
  forced?: Importer;
  putImage: PutImage;
  expansion: Expansion;
}

/** Where a tree sits in the import: what its paths start with, how many zips deep, and its share of the work. */
export interface Place {
  prefix: string;
  depth: number;
  from: number;
  to: number;
}

export const TOP: Place = { prefix: "", depth: 0, from: 0, to: 1 };
export const isZipName = (path: string): boolean => /\.(zip|eval)$/i.test(path);
const isRecordsName = (path: string): boolean => /\.(json|jsonl|ndjson|traj)(\.gz)?$/i.test(path);
const MAX_ZIP_DEPTH = 4;
const LISTED_LINES = 10;

export function problemOf(file: string, error: unknown): ImportItem {
  if (error instanceof StoreFailure) throw error;
  const named = error instanceof LimitError || error instanceof FormatError;
  return {
    kind: "problem",
    file,
    cause: named ? error.message : `The file cannot be read: ${causeOf(error)}.`,
  };
}

/** What one file holds, gzipped or not. */
async function* readBytes(
  bytes: AsyncGenerator<Buffer>,
  files: Neighbours,
  job: Job,
): AsyncGenerator<Finding> {
  try {
    let [head, chunks] = await peek(bytes);
    if (head[0] === 0x1f && head[1] === 0x8b) [head, chunks] = await peek(job.expansion.gunzip(chunks));
    const foreign = sniff(head);
    if (foreign?.binary) yield { kind: "unknown", cause: unsupported(foreign.what) };
    else yield* readFile(readRecords(chunks, job.limits), { ...job, files, looksLike: foreign?.what });
  } finally {
    await bytes.return(undefined);
  }
}

/** The runs of one file. Where it was not named by the person, an unknown format is only a reason to skip it. */
async function* readRuns(
  tree: FileTree,
  path: string,
  alone: boolean,
  place: Place,
  job: Job,
): AsyncGenerator<ImportItem> {
  const file = place.prefix + path;
  const size = await tree.source.size(path);
  let read = 0;
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of (await tree.source.open(path)) as AsyncIterable<Buffer>) {
      read += chunk.length;
      yield chunk;
    }
  }
  const files = new Neighbours(tree, path, alone, job.limits);
  const empty: { line: number; cause: string }[] = [];
  let [runs, empties] = [0, 0];
  for await (const found of readBytes(counted(), files, job)) {
    if (found.kind === "empty") {
      if (++empties <= LISTED_LINES) empty.push(found);
    } else if (found.kind === "run") {
      runs++;
      const progress = Math.min(place.to, place.from + ((place.to - place.from) * read) / size);
      yield Object.assign(found, { file, progress });
    } else if (found.kind === "problem" || alone) yield { ...found, kind: "problem", file };
    else yield { kind: "skipped", file, reason: found.cause };
  }
  if (!empty[0]) return;
  const { line, cause } = empty[0];
  if (runs > 0) {
    const lines = empty.map((record) => record.line).join(", ") + (empties > empty.length ? ", …" : "");
    yield {
      kind: "skipped",
      file: `${file}:${line}`,
      reason: `${empties} record(s) hold no run: line ${lines}.`,
    };
  } else yield alone ? { kind: "problem", file, line, cause } : { kind: "skipped", file, reason: cause };
}

/** Reads a zip as a tree of its own: all of it, or `only` one file. */
export async function* readZip(
  parent: FileTree,
  path: string,
  place: Place,
  job: Job,
  only?: string,
): AsyncGenerator<ImportItem> {
  if (place.depth > MAX_ZIP_DEPTH) throw new FormatError(`Zips are nested over ${MAX_ZIP_DEPTH} deep.`);
  const zip = await openZip(parent.source, path, job.expansion);
  try {
    if (only !== undefined) return yield* readOnly(new FileTree(zip), only, job);
    for (const name of zip.escaping) {
      yield { kind: "problem", file: place.prefix + clip(name), cause: "The path leaves the import." };
    }
    yield* readTree(new FileTree(zip), place, job);
  } finally {
    await zip.close();
  }
}

/** Other programs write `.eval` files too, so one counts as a zip only if it opens like one. */
async function isZip({ source }: FileTree, path: string): Promise<boolean> {
  if (!/\.eval$/i.test(path)) return isZipName(path);
  for await (const chunk of (await source.open(path)) as AsyncIterable<Buffer>)
    return chunk.toString("latin1", 0, 2) === "PK";
  return false;
}

export async function* readEntry(
  tree: FileTree,
  path: string,
  alone: boolean,
  place: Place,
  job: Job,
): AsyncGenerator<ImportItem> {
  const file = place.prefix + path;
  try {
    if (await isZip(tree, path))
      yield* readZip(tree, path, { ...place, prefix: `${file}/`, depth: place.depth + 1 }, job);
    else yield* readRuns(tree, path, alone, place, job);
  } catch (error) {
    yield problemOf(file, error);
  }
}

export async function* readOnly(tree: FileTree, only: string, job: Job): AsyncGenerator<ImportItem> {
  const path = await tree.find(only.replace(/^\.\//, ""));
  if (path === undefined) yield { kind: "problem", file: only, cause: "The import holds no such file." };
  else yield* readEntry(tree, path, true, TOP, job);
}

/** Reads every file of a tree, in order of name. What no run used is reported last. */
export async function* readTree(tree: FileTree, place: Place, job: Job): AsyncGenerator<ImportItem> {
  let inputs: { path: string; size: number }[] = [];
  const skipped = new Map<string, string>();
  let bytes = 0;
  for await (const { path, kind } of tree.walk()) {
    const size = kind === "file" ? await tree.source.size(path) : 0;
    bytes += size;
    if (tree.source.locate && bytes > job.limits.uploadBytes) throw new LimitError("uploadBytes", job.limits);
    if (kind !== "file") skipped.set(path, "Links and special files are not read.");
    else if (isZipName(path) || isRecordsName(path)) inputs.push({ path, size });
    else skipped.set(path, "It is not JSON, JSON Lines or a zip, and no run uses it.");
  }

  const bookkeeping = new Set(evalBookkeeping(inputs.map(({ path }) => path)));
  inputs = inputs.filter(({ path }) => !bookkeeping.has(path));

  const perByte = (place.to - place.from) / (sumOf(inputs, ({ size }) => size) || 1);
  let from = place.from;
  for (const { path, size } of inputs) {
    const to = Math.min(place.to, from + size * perByte);
    for await (const item of readEntry(tree, path, false, { ...place, from, to }, job)) {
      if (item.kind === "skipped" && item.file === place.prefix + path) skipped.set(path, item.reason);
      else yield item;
    }
    from = to;
  }
  for (const [path, reason] of skipped) {
    if (!tree.used.has(path)) yield { kind: "skipped", file: place.prefix + path, reason };
  }
}
