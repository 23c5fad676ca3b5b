import { createWriteStream, existsSync, rmSync, statSync } from "node:fs";
import { rename } from "node:fs/promises";
import { pipeline } from "node:stream/promises";

/** The file appears whole or not at all, and an earlier one stays until then. */
export async function save(body: AsyncIterable<Uint8Array>, out: string): Promise<void> {
  // Renaming over a pipe or a device would replace it.
  if (existsSync(out) && !statSync(out).isFile()) return pipeline(body, createWriteStream(out));
  const partial = `${out}.${process.pid}.partial`;
  process.once("exit", () => rmSync(partial, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  await pipeline(body, createWriteStream(partial));
  await rename(partial, out);
}
