import { makeZip } from "client-zip";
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

export async function* zipped(name: string, records: Bytes, images: ExportImages): Bytes {
  async function* entries(): AsyncGenerator<{ name: string; input: Bytes | Buffer }> {
    yield { name, input: records };
    yield* images.files();
  }
  // The zip holds nothing open, and cancelling it would throw into `entries` with nobody to catch it.
  yield* makeZip(entries()).values({ preventCancel: true });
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
