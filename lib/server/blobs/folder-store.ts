import { randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { link, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { BlobStore } from "./store";

export function folderStore(folder: string): BlobStore {
  const fileOf = (key: string): string => path.join(folder, key);
  const put: BlobStore["put"] = async (key, content) => {
    const partial = `${fileOf(key)}.${randomUUID()}.partial`;
    await mkdir(path.dirname(partial), { recursive: true });
    try {
      await writeFile(partial, content);
      await rename(partial, fileOf(key));
    } finally {
      await rm(partial, { force: true });
    }
  };
  return {
    put,
    get: async (key) => (existsSync(fileOf(key)) ? readFile(fileOf(key)) : null),
    has: async (key) => existsSync(fileOf(key)),
    withFile: (key, work) => work(fileOf(key)),
    async copy(from, to) {
      if (existsSync(fileOf(to))) return true;
      if (!existsSync(fileOf(from))) return false;
      await mkdir(path.dirname(fileOf(to)), { recursive: true });
      try {
        await link(fileOf(from), fileOf(to));
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === "ENOENT") return false;
        // Not every file system has hard links.
        if (code !== "EEXIST") await put(to, createReadStream(fileOf(from)));
      }
      return true;
    },
    list: async (key) => (existsSync(fileOf(key)) ? readdir(fileOf(key)) : []),
    remove: (key) => rm(fileOf(key), { force: true }),
    removeFolder: (key) => rm(fileOf(key), { recursive: true, force: true, maxRetries: 3 }),
  };
}
