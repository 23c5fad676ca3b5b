import type { Readable } from "node:stream";

/** Null as soon as it is over `maxBytes`. */
export async function readBounded(
  body: ReadableStream | Readable | null,
  maxBytes: number,
): Promise<Buffer | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
