import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { makeZip, predictLength } from "client-zip";
import { readLimits } from "@/lib/domain/limits";
import { listNeighbours } from "@/lib/formats/read-import";
import { isZipName } from "@/lib/formats/read-tree";
import { FileTree } from "@/lib/formats/sources/file-tree";
import { folderSource } from "@/lib/formats/sources/folder";
import { say } from "./terminal";

/** What to send for a path. Nothing is opened until `read` is called. */
export interface Parcel {
  name: string;
  only?: string;
  bytes: number;
  read(): AsyncIterable<Uint8Array>;
}

async function zipOf(root: string, names: string[]): Promise<Pick<Parcel, "bytes" | "read">> {
  const sizes: { name: string; size: number }[] = [];
  for (const name of names) sizes.push({ name, size: (await stat(join(root, name))).size });
  function* entries(): Generator<{ name: string; input: AsyncIterable<Uint8Array> }> {
    for (const name of names) yield { name, input: createReadStream(join(root, name)) };
  }
  return {
    bytes: Number(predictLength(sizes)),
    read: () => makeZip(entries()).values({ preventCancel: true }),
  };
}

export async function pack(given: string, format?: string): Promise<Parcel> {
  const path = resolve(given);
  const name = basename(path);
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT" ? new Error(`There is no file or folder ${given}.`) : error;
  });

  if (stats.isDirectory()) {
    const names = [];
    // The folder's own name goes along, since some formats keep a run's id in it.
    for await (const entry of new FileTree(folderSource(path)).walk()) {
      if (entry.kind === "file") names.push(`${name}/${entry.path}`);
      else say(`${name}/${entry.path}: skipped: Links and special files are not read.`);
    }
    return { name, ...(await zipOf(dirname(path), names)) };
  }
  if (!stats.isFile()) throw new Error(`${given} is not a file or folder. Save it to a file first.`);

  const neighbours = isZipName(name)
    ? []
    : await listNeighbours(path, { limits: readLimits(process.env), format });
  if (neighbours.length === 0) return { name, bytes: stats.size, read: () => createReadStream(path) };
  return { name, only: name, ...(await zipOf(dirname(path), [name, ...neighbours])) };
}
