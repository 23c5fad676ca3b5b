import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import yazl from "yazl";
import { DEFAULT_LIMITS } from "@/lib/domain/limits";
import { folderWith, lines, readAll, zipOf } from "@/tests/support/files";
import { unzstd } from "./zstd";

const tea = "tea, tea, tea, tea, tea";
const sample = JSON.stringify({
  id: 1,
  epoch: 1,
  input: `Say ${tea}`,
  target: tea,
  messages: [{ role: "assistant", content: tea }],
});
/** The sample, as the `zstd` program packs it. */
const packed = Buffer.from(
  "KLUv/QRYzQIAYsURGICpLQYWFUULUQYSoTQaKBOdKTUmicTUCMfgSNw85HrzVo3qbaPhpA2BrVhOFQ/X24sl3V7X4RaJC2wvAqUpkIPwAtgEsxEFADkCF7hsUF6CkkuvogT3lixH",
  "base64",
);

/** A frame whose blocks each repeat a space `size` times. Its window is 2 ** `window` bytes. */
function spaces(blocks, size, window = 17) {
  const body = Buffer.alloc(blocks * 4, " ");
  for (let n = 0; n < blocks; n++) body.writeUIntLE((size << 3) | 2 | Number(n === blocks - 1), n * 4, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (window - 10) << 3]), body]);
}

/** Rewrites what a zip's directory declares about its first entry. */
function declare(zip, { method, crc, size }) {
  const at = zip.indexOf("PK\x01\x02", 0, "latin1");
  if (method) zip.writeUInt16LE(method, at + 10);
  if (crc) zip.writeUInt32LE(crc, at + 16);
  zip.writeUInt32LE(size, at + 24);
  return zip;
}

async function readZstd(data, text, size = text.length) {
  const writer = new yazl.ZipFile();
  writer.addBuffer(data, "samples/1_epoch_1.json", { compress: false });
  writer.end();
  const zip = await buffer(writer.outputStream);
  return readAll(folderWith({ "a.eval": declare(zip, { method: 93, crc: crc32(text), size }) }));
}

test("a Zstandard entry is read across its frames", async () => {
  const { run, problem } = await readZstd(
    Buffer.concat([spaces(3, 100_000), packed, spaces(1, 5)]),
    `${" ".repeat(300_000)}${sample}     `,
  );
  expect(problem).toEqual([]);
  expect(run).toMatchObject([{ trajectory: { steps: [{ message: tea }] } }]);
});

test.each([
  ["longer than declared", packed, sample, 10, /outgrows/],
  ["shorter than declared", packed, sample, 999, /damaged/],
  ["with other content", packed, sample.replace("tea", "tee"), undefined, /damaged/],
  ["cut off", packed.subarray(0, 50), sample, undefined, /Zstandard/],
  ["with a huge window", spaces(1, 1, 30), " ", undefined, /window/],
  ["of tiny blocks", spaces(999, 1), " ".repeat(999), undefined, /tiny blocks/],
])("a Zstandard entry %s is refused", async (_, data, text, size, cause) => {
  expect(await readZstd(data, text, size)).toMatchObject({
    run: [],
    problem: [{ cause: expect.stringMatching(cause) }],
  });
});

test("a Zstandard bomb is stopped within its first chunk", async () => {
  let chunks = 0;
  async function* endless() {
    for (;;) yield (chunks++, spaces(10_000, 131_072));
  }
  await expect(unzstd(endless(), { uncompressedSize: 1e6, crc32: 0 }).next()).rejects.toThrow("outgrows");
  expect(chunks).toBe(1);
});

const run = lines({ goal: "Go", steps: [] });

test("a zip is refused by what it declares, before any entry is read, and cannot declare too little", async () => {
  const zip = () => zipOf({ "z.json": run.repeat(99), "a.json": run });
  const root = folderWith({
    "big.zip": declare(await zip(), { size: 2e9 }),
    "liar.zip": declare(await zip(), { size: 9 }),
  });
  const limits = { ...DEFAULT_LIMITS, expandedBytes: 1e9 };
  expect(await readAll(join(root, "big.zip"), { limits })).toMatchObject({
    run: [],
    problem: [{ cause: expect.stringContaining("GOLDSTEP_MAX_EXPANDED_BYTES") }],
  });
  expect(await readAll(join(root, "liar.zip"), { limits })).toMatchObject({
    run: [{ file: "a.json" }],
    problem: [{ file: "z.json", cause: expect.stringContaining("too many bytes") }],
  });
});

test.each(["../a.json", "/x/a.json", "..\\a.json", "C:/a.json"])(
  "an entry named %s is refused, and the others go in",
  async (name) => {
    const zip = (await zipOf({ "xx/a.json": run, "b.json": run })).toString("latin1");
    const root = folderWith({ "a.zip": Buffer.from(zip.replaceAll("xx/a.json", name), "latin1") });
    expect(await readAll(root)).toMatchObject({
      run: [{ file: "a.zip/b.json" }],
      problem: [{ cause: "The path leaves the import." }],
    });
  },
);
