import { makeZip } from "client-zip";
import { withFullCount } from "@/lib/formats/exporters/zip-count";
import { runtime } from "../runtime/current";
import type { ExportImages } from "./images";

export type Bytes = AsyncGenerator<Uint8Array>;

const CHUNK_CHARS = 64 * 1024;

export async function* encode(pieces: AsyncIterable<string | Uint8Array>): Bytes {
  let held = "";
  for await (const piece of pieces) {
    if (typeof piece === "string" && (held += piece).length < CHUNK_CHARS) continue;
    if (held) yield Buffer.from(held);
    held = "";
    if (typeof piece !== "string") yield piece;
  }
  if (held) yield Buffer.from(held);
}

type Entries = AsyncGenerator<{ lastModified?: Date; name: string; input: Bytes | Buffer }>;

export function zipOf(entries: Entries): Bytes {
  let count = 0;
  async function* counted(): Entries {
    for await (const entry of entries) {
      count++;
      yield entry;
    }
  }
  // The zip holds nothing open, and cancelling it would throw into `entries` with nobody to catch it.
  return withFullCount(makeZip(counted()).values({ preventCancel: true }), () => count);
}

export function zipped(name: string, records: Bytes, images: ExportImages): Bytes {
  async function* entries(): Entries {
    yield { name, input: records };
    yield* images.files();
  }
  return zipOf(entries());
}

/** Reads only as the client does. A failure breaks the connection, so that no download looks whole and is not. */
export function toBody(chunks: Bytes): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await chunks.next().catch((error: unknown) => {
          runtime().log.error({ err: error }, "an export stopped");
          throw error;
        });
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: async () => void (await chunks.return(undefined)),
    },
    { highWaterMark: 0 },
  );
}
