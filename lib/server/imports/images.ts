import { chunksOf } from "@/lib/domain/chunks";
import { imageKey, imageKeys } from "../blobs/store";
import { type Db, lockName } from "../db/client";
import { runtime } from "../runtime/current";
import { scratchKey } from "./upload";

// An import holds its own copy of each image, and adds it to the store in the transaction that adds its run.
// So a run that never goes in leaves none behind, and an undo cannot take one from under a running import.

const LOCK = "images";
const AT_ONCE = 64;

export const stagedKey = (importId: string, hash: string): string => scratchKey(importId, `images/${hash}`);

export async function stageImage(importId: string, hash: string, bytes: Buffer): Promise<void> {
  await runtime().blobs.put(stagedKey(importId, hash), bytes, { draftOf: imageKey(hash) });
}

export async function keepImages(tx: Db, importId: string, hashes: string[]): Promise<void> {
  if (hashes.length === 0) return;
  await lockName(tx, LOCK);
  const { blobs } = runtime();
  for (const some of chunksOf([...new Set(hashes)], AT_ONCE)) {
    const copies = some.map((hash) => blobs.copy(stagedKey(importId, hash), imageKey(hash)));
    if ((await Promise.all(copies)).includes(false))
      throw new Error("An image of the import is gone from the blob store.");
  }
}

/** For images that come in one transaction with their rows. */
export async function putImages(tx: Db, images: { hash: string; bytes: Buffer }[]): Promise<void> {
  await lockName(tx, LOCK);
  const { blobs } = runtime();
  await Promise.all(
    images.map(
      async ({ hash, bytes }) => (await blobs.has(imageKey(hash))) || blobs.put(imageKey(hash), bytes),
    ),
  );
}

/** Removes those that no run uses, with their thumbnails. */
export async function dropUnusedImages(tx: Db, hashes: string[]): Promise<void> {
  await lockName(tx, LOCK);
  const unused = await tx.$queryRaw<{ hash: string }[]>`
    SELECT wanted AS hash FROM unnest(${hashes}::text[]) wanted
    WHERE (SELECT 1 FROM "TrajectoryImage" WHERE hash = wanted LIMIT 1) IS NULL`;
  await runtime().blobs.remove(unused.flatMap(({ hash }) => imageKeys(hash)));
}
