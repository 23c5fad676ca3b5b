import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { BlobStore } from "./store";

export function folderStore(folder: string): BlobStore {
  const fileOf = (key: string): string => path.join(folder, key);
  return {
    async put(key, content) {
      const partial = `${fileOf(key)}.${randomUUID()}.partial`;
      await mkdir(path.dirname(partial), { recursive: true });
      try {
        await writeFile(partial, content);
        await rename(partial, fileOf(key));
      } finally {
        await rm(partial, { force: true });
      }
    },
    get: async (key) => (existsSync(fileOf(key)) ? readFile(fileOf(key)) : null),
    has: async (key) => existsSync(fileOf(key)),
    withFile: (key, work) => work(fileOf(key)),
    remove: (key) => rm(fileOf(key), { force: true }),
  };
}
