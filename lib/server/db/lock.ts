import { closeSync, openSync } from "node:fs";
import path from "node:path";
// Held at 1.5: the builds of 1.6 crash Node 20.
import { tryLock } from "fs-native-extensions";

/**
 * Two processes can open one embedded database with no error, and then writes vanish.
 * The operating system holds this lock, so it goes the moment that its process dies.
 */
export function lockFolder(folder: string): () => void {
  const file = openSync(path.join(folder, "lock"), "a+");
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new Error(`Another Goldstep is using ${folder}. Stop it, or choose another folder with --data.`);
}
