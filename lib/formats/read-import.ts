import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, extname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { LimitError } from "@/lib/domain/limits";
import { clip, FormatError } from "./errors";
import { importerNamed, SUPPORTED } from "./importers/detect";
import type { Surroundings } from "./importers/importer";
import { StoreFailure } from "./read-file";
import {
  type ImportItem,
  type Job,
  problemOf,
  readEntry,
  readOnly,
  readTree,
  readZip,
  TOP,
} from "./read-tree";
import type { PutImage } from "./run/finish-run";
import { Expansion } from "./sources/expansion";
import { FileTree } from "./sources/file-tree";
import { folderSource, loneSource } from "./sources/folder";

export type { ImportItem };

export interface ImportOptions extends Omit<Surroundings, "files"> {
  /** An importer's id. Without it, the format of each record is detected. */
  format?: string;
  /** A path inside the folder or zip: records come from that file alone, as if it were imported by itself. */
  only?: string;
  /** For an upload: the file's real name. It is read as that, with no files beside it. */
  name?: string;
  putImage: PutImage;
}

async function isZip(path: string): Promise<boolean> {
  return (
    /\.zip$/i.test(path) || (await buffer(createReadStream(path, { end: 3 }))).toString() === "PK\x03\x04"
  );
}

/** Marks what the caller's own function throws, so that it is not blamed on the input. */
function ownFailures<Input, Output>(call: (input: Input) => Promise<Output>): typeof call {
  return async (input) => {
    try {
      return await call(input);
    } catch (cause) {
      if (cause instanceof StoreFailure) throw cause;
      throw new StoreFailure("An image could not be fetched or stored.", { cause });
    }
  };
}

async function* readPath(
  path: string,
  { only, ...options }: ImportOptions,
  around: FileTree,
): AsyncGenerator<ImportItem> {
  const { limits, format, putImage, fetchImage } = options;
  const job: Job = {
    limits,
    fetchImage: fetchImage && ownFailures(fetchImage),
    forced: format ? importerNamed(format) : undefined,
    expansion: new Expansion(limits),
    putImage: ownFailures(putImage),
  };
  const name = basename(options.name ?? path);
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT" ? new FormatError("There is no such file or folder.") : error;
  });
  if (stats.isDirectory()) {
    const tree = new FileTree(folderSource(path), name);
    return yield* only === undefined ? readTree(tree, TOP, job) : readOnly(tree, only, job);
  }
  if (stats.size > limits.uploadBytes) throw new LimitError("uploadBytes", limits);
  if (stats.isFile() && (await isZip(path))) yield* readZip(around, name, TOP, job, only);
  else yield* readEntry(around, name, true, TOP, job);
}

const treeAround = (path: string): FileTree => new FileTree(folderSource(dirname(resolve(path))));

/**
 * The runs in a file, folder or zip, in a fixed order. Whatever is wrong with the input comes out as a
 * problem, as does finding nothing; it throws only what `putImage` or `fetchImage` throws.
 */
export async function* readImport(path: string, options: ImportOptions): AsyncGenerator<ImportItem> {
  const file = options.only ?? basename(options.name ?? resolve(path));
  const around = options.name ? new FileTree(loneSource(path, basename(options.name))) : treeAround(path);
  let found = false;
  let skipped = "";
  const endings = new Set<string>();
  try {
    for await (const item of readPath(resolve(path), options, around)) {
      if (item.kind !== "skipped") found = true;
      else if (item.reason.endsWith(SUPPORTED)) skipped ||= `${item.file}: ${item.reason}`;
      else endings.add(extname(item.file).toLowerCase() || basename(item.file));
      yield item;
    }
  } catch (error) {
    if (error instanceof StoreFailure) throw error.cause;
    return yield problemOf(file, error);
  }
  if (found) return;
  const seen = endings.size > 0 ? `The files (${clip([...endings].join(", "))}) were all skipped. ` : "";
  yield { kind: "problem", file, cause: `No runs were found. ${skipped || seen + SUPPORTED}` };
}

/** The other files that importing a single file reads, as `/` paths relative to its folder. */
export async function listNeighbours(
  path: string,
  options: Pick<ImportOptions, "limits" | "format">,
): Promise<string[]> {
  const around = treeAround(path);
  const items = readPath(resolve(path), { ...options, putImage: async ({ hash }) => hash }, around);
  while (!(await items.next()).done);
  around.used.delete(basename(path));
  return [...around.used].sort();
}
