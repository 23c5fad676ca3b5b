import { open, readdir, statfs } from "node:fs/promises";
import path from "node:path";
import { chunksOf } from "@/lib/domain/chunks";

/** Waits until a file's bytes, or a folder's names, are on the disk itself. */
export async function flush(name: string, kind: "file" | "folder"): Promise<void> {
  // Windows cannot open a folder, and flushes only a file that is open for writing.
  if (process.platform === "win32" && kind === "folder") return;
  const handle = await open(name, kind === "file" ? "r+" : "r");
  await handle.sync().finally(() => handle.close());
}

/** For `.catch`: null where the path does not exist. Any other failure is not an answer. */
export function ifMissing(error: NodeJS.ErrnoException): null {
  if (error.code === "ENOENT") return null;
  throw error;
}

const FILES_AT_ONCE = 16;

/** Several at a time, as each step waits for a turn of a busy event loop. Nothing is under way once it has failed. */
export async function forFiles<T>(files: T[], work: (file: T) => Promise<unknown>): Promise<void> {
  for (const some of chunksOf(files, FILES_AT_ONCE)) {
    const batch = some.map(work);
    await Promise.allSettled(batch);
    await Promise.all(batch);
  }
}

/** Flushes a folder and all that is in it. */
export async function flushTree(folder: string): Promise<void> {
  await forFiles(await readdir(folder, { withFileTypes: true }), (entry) => {
    const inside = path.join(folder, entry.name);
    return entry.isDirectory() ? flushTree(inside) : flush(inside, "file");
  });
  await flush(folder, "folder");
}

export async function freeBytes(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}
