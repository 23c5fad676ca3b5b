import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { onTestFinished } from "vitest";
import yazl from "yazl";
import { DEFAULT_LIMITS } from "@/lib/domain/limits";
import { type ImportItem, type ImportOptions, readImport } from "@/lib/formats/read-import";

type Files = Record<string, string | Buffer>;
type Sorted = { [Kind in ImportItem["kind"]]: Extract<ImportItem, { kind: Kind }>[] };

export const lines = (...records: unknown[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join("");

export function png(width: number, height: number, background = "white"): Promise<Buffer> {
  return sharp({ create: { width, height, channels: 3, background } })
    .png()
    .toBuffer();
}

/** A folder that lasts as long as the test. */
export function folderWith(files: Files): string {
  const root = mkdtempSync(join(tmpdir(), "goldstep-formats-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export function zipOf(files: Files): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return buffer(zip.outputStream);
}

export async function readAll(path: string, options: Partial<ImportOptions> = {}): Promise<Sorted> {
  const sorted: Sorted = { run: [], problem: [], skipped: [] };
  const putImage: ImportOptions["putImage"] = async ({ hash }) => `sha256:${hash}`;
  for await (const item of readImport(path, { limits: DEFAULT_LIMITS, putImage, ...options })) {
    (sorted[item.kind] as ImportItem[]).push(item);
  }
  return sorted;
}
