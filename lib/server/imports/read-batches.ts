import type { ImportNotice } from "@/lib/contracts/imports";
import { readImport } from "@/lib/formats/read-import";
import { runtime } from "../runtime/current";
import { fetchOnce } from "./fetch-once";
import { referenceTo } from "./identify-run";
import { stageImage } from "./images";
import { type ImageFacts, type PreparedRun, prepareRun } from "./prepare-run";
import { type ImportRow, optionsOf } from "./record";

export interface Batch {
  /** The cursor before these items. */
  from: number;
  items: (PreparedRun | ImportNotice)[];
  progress: number;
}

// Saves wait while a batch is written, so batches are small.
const BATCH_ROWS = 200;
const BATCH_CHARS = 300_000;
/** Keeps the progress bar moving where images make reading slow. */
const BATCH_MS = 1000;
/** A run's trajectory, task, goal and goal version. */
const ROWS_A_RUN = 4;

/** The upload's items past the cursor. The reader's order is fixed, so counting items finds the place again. */
export async function* readBatches(
  row: ImportRow,
  path: string,
  signal: AbortSignal,
  wantsImages = (): boolean => true,
): AsyncGenerator<Batch> {
  const { format, only } = optionsOf(row);
  const images = new Map<string, ImageFacts>();
  let seen = 0;
  const catchingUp = (): boolean => seen < row.cursor;
  const items = readImport(path, {
    format,
    only,
    name: row.name,
    limits: runtime().config.limits,
    fetchImage: await fetchOnce(row.id, signal, catchingUp),
    async putImage({ bytes, address, ...facts }) {
      signal.throwIfAborted();
      if (wantsImages() && !catchingUp()) await stageImage(row.id, facts.hash, bytes);
      images.set(facts.hash, facts);
      return referenceTo(facts.hash, address);
    },
  });

  let batch: Batch = { from: row.cursor, items: [], progress: row.progress };
  let size = { rows: 0, chars: 0, since: performance.now() };
  for await (const item of items) {
    signal.throwIfAborted();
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
