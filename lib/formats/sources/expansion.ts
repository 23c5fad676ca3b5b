import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { LimitError, type Limits } from "@/lib/domain/limits";

/** Counts the bytes that all the archives of one import unpack to. */
export class Expansion {
  #bytes = 0;

  constructor(private readonly limits: Limits) {}

  add(bytes: number): void {
    if (this.#bytes + bytes > this.limits.expandedBytes) throw new LimitError("expandedBytes", this.limits);
    this.#bytes += bytes;
  }

  async *gunzip(packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    // A failure destroys the last stream, so it surfaces in the loop.
    const unpacked: Readable = pipeline(packed, createGunzip({ chunkSize: 256 * 1024 }), () => {});
    for await (const chunk of unpacked as AsyncIterable<Buffer>) {
      this.add(chunk.length);
      yield chunk;
    }
  }
}
