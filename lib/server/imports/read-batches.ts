import type { ImportNotice } from "@/lib/contracts/imports";
import { type ImportOptions, readImport } from "@/lib/formats/read-import";
import { imageKey } from "../blobs/store";
import type { Import } from "../db/generated/client";
import { runtime } from "../runtime/current";
import { imageReference } from "../trajectories/stored";
import { type ImageFacts, type PreparedRun, prepareRun } from "./prepare-run";

export interface Batch {
  /** The cursor before these items. */
  from: number;
  items: (PreparedRun | ImportNotice)[];
  progress: number;
}

// Saves wait while a batch is written, so batches are small.
const BATCH_ROWS = 500;
const BATCH_CHARS = 1_000_000;
/** Keeps the progress bar moving where images make reading slow. */
const BATCH_MS = 1000;
/** A run's trajectory, task, goal and goal version. */
const ROWS_A_RUN = 4;

/** The upload's items past the cursor. The reader's order is fixed, so counting items finds the place again. */
export async function* readBatches(row: Import, path: string): AsyncGenerator<Batch> {
  const { blobs, config } = runtime();
  const images = new Map<string, ImageFacts>();
  const items = readImport(path, {
    ...(row.options as Pick<ImportOptions, "format" | "only">),
    name: row.name,
    limits: config.limits,
    async putImage({ bytes, ...facts }) {
      if (!(await blobs.has(imageKey(facts.hash)))) await blobs.put(imageKey(facts.hash), bytes);
      images.set(facts.hash, facts);
      return imageReference(facts.hash);
    },
  });

  let batch: Batch = { from: row.cursor, items: [], progress: row.progress };
  let size = { rows: 0, chars: 0, since: performance.now() };
  let seen = 0;
  for await (const item of items) {
    const itsImages = [...images.values()];
    images.clear();
    if (++seen <= row.cursor) continue;

    if (item.kind === "run") {
      const run = prepareRun(item, itsImages);
      batch.items.push(run);
      batch.progress = Math.max(batch.progress, item.progress);
      size.rows += ROWS_A_RUN + run.steps.length + run.images.length + run.warnings.length;
      size.chars += run.chars;
    } else {
      const [line = null, cause] = item.kind === "problem" ? [item.line, item.cause] : [null, item.reason];
      batch.items.push({ kind: item.kind, file: item.file, line, cause });
      size.rows++;
    }
    if (size.rows < BATCH_ROWS && size.chars < BATCH_CHARS && performance.now() - size.since < BATCH_MS)
      continue;
    yield batch;
    batch = { from: seen, items: [], progress: batch.progress };
    size = { rows: 0, chars: 0, since: performance.now() };
  }
  if (batch.items.length > 0) yield batch;
}
