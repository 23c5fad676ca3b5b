const HEAD_BYTES = 4096;

/** What a file is, where its first bytes show that it is no JSON. */
export interface Foreign {
  what: string;
  /** Text may still have records further down. */
  binary: boolean;
}

const BINARY = Object.entries({
  "an image": /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[^]{4}WEBP)/,
  "a PDF document": /^%PDF-/,
  "a Parquet table": /^PAR1/,
  "an Arrow table": /^ARROW1/,
  "an SQLite database": /^SQLite format 3/,
  "a Python pickle": /^\x80[\x02-\x05]/,
  "a zip under another name": /^PK\x03\x04/,
  "a tar archive": /^[^]{257}ustar/,
  "an archive that is neither zip nor gzip": /^(\x28\xb5\x2f\xfd|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a)/,
});

const TEXT = Object.entries({
  "a Git LFS pointer (run git lfs pull)": /^version https:\/\/git-lfs/,
  "HTML or XML": /^</,
  "a CSV or TSV table": /^[^\n,;\t]*([,;\t])(?! ).*\r?\n.*\1/,
});

export function sniff(head: Buffer): Foreign | undefined {
  const bytes = head.toString("latin1");
  const binary = BINARY.find(([, signature]) => signature.test(bytes))?.[0];
  if (binary) return { what: binary, binary: true };
  const text = bytes.replace(/^(\xef\xbb\xbf|\s)+/, "");
  // UTF-16 is left to the reader of records, which says how to mend it.
  if (/^($|\xff\xfe|\xfe\xff)/.test(text)) return undefined;
  if (/^[ \t]*\/[/*]/m.test(text)) return { what: "text with comments, which is not JSON", binary: false };
  if (/^(\{\s*("|\}|$)|\[\s*([-\d"[\]{]|$))/.test(text)) return undefined;
  if (text.includes("\0")) return { what: "binary data", binary: false };
  return { what: TEXT.find(([, sign]) => sign.test(text))?.[0] ?? "plain text", binary: false };
}

/** The first bytes of a stream, and the stream again from its start. `stream.return` lets go of it. */
export async function peek(stream: AsyncGenerator<Buffer>): Promise<[Buffer, AsyncGenerator<Buffer>]> {
  const taken: Buffer[] = [];
  let length = 0;
  while (length < HEAD_BYTES) {
    const { done, value } = await stream.next();
    if (done) break;
    taken.push(value);
    length += value.length;
  }
  async function* whole(): AsyncGenerator<Buffer> {
    yield* taken.splice(0);
    yield* stream;
  }
  return [Buffer.concat(taken, Math.min(length, HEAD_BYTES)), whole()];
}
