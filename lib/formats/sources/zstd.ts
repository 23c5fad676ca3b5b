import { crc32 } from "node:zlib";
import { Decompress } from "fzstd";
import { causeOf, FormatError } from "../errors";

/** Four bytes can unpack to 128 KB at a stroke, so the decoder is fed in small pieces. */
const PIECE = 1024;
/** The decoder shifts its whole window at each block. RFC 8878 asks readers to support this much. */
const MAX_WINDOW = 8 * 1024 ** 2;
const MIN_MEAN_BLOCK = 1024;
const SPARE_BLOCKS = 100;

/** fzstd has no setting for the window, so it is read from the decoder's state. */
const windowOf = (decoder: Decompress): number => (decoder as unknown as { s?: { e?: number } }).s?.e ?? 0;

/** Unpacks a zip entry of one or more Zstandard frames, held to the size and checksum that the zip declares. */
export async function* unzstd(
  packed: AsyncIterable<Buffer>,
  declared: { uncompressedSize: number; crc32: number },
): AsyncGenerator<Buffer> {
  const ready: Buffer[] = [];
  let [bytes, blocks, checksum] = [0, 0, 0];
  const decoder: Decompress = new Decompress((block) => {
    bytes += block.length;
    if (bytes > declared.uncompressedSize) throw new Error("it outgrows the size that the zip declares");
    if (windowOf(decoder) > MAX_WINDOW) throw new Error("its window is over 8 MB; use level 19 or lower");
    if (++blocks > SPARE_BLOCKS + bytes / MIN_MEAN_BLOCK) throw new Error("it has too many tiny blocks");
    if (block.length === 0) return;
    checksum = crc32(block, checksum);
    ready.push(Buffer.from(block.buffer, block.byteOffset, block.length));
  });
  try {
    for await (const chunk of packed) {
      for (let at = 0; at < chunk.length; at += PIECE) {
        decoder.push(chunk.subarray(at, at + PIECE));
        yield* ready.splice(0);
      }
    }
    decoder.push(new Uint8Array(), true);
    if (bytes < declared.uncompressedSize || checksum !== declared.crc32) throw new Error("it is damaged");
  } catch (error) {
    throw new FormatError(`The Zstandard data cannot be unpacked: ${causeOf(error)}.`);
  }
  yield* ready;
}
