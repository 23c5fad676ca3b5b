import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Source } from "./source";

export function folderSource(root: string): Source {
  const locate = (path: string): string => join(root, path);
  return {
    locate,
    list: async (folder) =>
      (await readdir(locate(folder), { withFileTypes: true })).map((entry) => ({
        name: entry.name,
        kind: entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other",
      })),
    size: async (path) => (await stat(locate(path))).size,
    open: async (path) => createReadStream(locate(path), { highWaterMark: 1024 ** 2 }),
  };
}

/** One file by itself, under another name. */
export function loneSource(file: string, name: string): Source {
  const { size, open } = folderSource(file);
  return {
    locate: () => file,
    list: async () => [{ name, kind: "file" }],
    size: () => size(""),
    open: () => open(""),
  };
}
