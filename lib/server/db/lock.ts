import { closeSync, openSync } from "node:fs";
import path from "node:path";
// Held at 1.5: the builds of 1.6 crash Node 20.
import { tryLock } from "fs-native-extensions";

/** Gives what unlocks it, or null if it is taken. The operating system holds this lock, so it goes the moment that its process dies. */
export function tryLockFolder(folder: string): (() => void) | null {
  const file = openSync(path.join(folder, "lock"), "a+");
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  return null;
}

class FolderInUse extends Error {}

/** Two processes can open one embedded database with no error, and then writes vanish. */
export function lockFolder(folder: string): () => void {
  const unlock = tryLockFolder(folder);
  if (unlock) return unlock;
  throw new FolderInUse(
    `Another Goldstep is using ${folder}. Stop it, or choose another folder with --data.`,
  );
}
