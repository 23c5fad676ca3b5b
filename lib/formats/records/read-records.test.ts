import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/domain/limits";
import { readRecords } from "./read-records";

async function read(text, size = 1e6, limits = {}) {
  const bytes = Buffer.from(text);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  const found = [];
  for await (const record of readRecords(chunks(), { ...DEFAULT_LIMITS, ...limits })) found.push(record);
  return found;
}

const layouts = [
  (all) => all.map((one) => JSON.stringify(one)).join("\n"),
  (all) => `\ufeff${all.map((one) => JSON.stringify(one)).join("\r\n\r\n")}\r\n`,
  (all) => all.map((one) => JSON.stringify(one, null, 2)).join("\n"),
  (all) => JSON.stringify(all),
  (all) => JSON.stringify(all, null, "\t"),
  (all) => JSON.stringify(all, null, 1).replace(/^ +/gm, ""),
];

test("every layout gives the same records, wherever the chunks end", async () => {
  const records = fc.array(
    fc.record({ a: fc.jsonValue(), b: fc.string({ unit: "binary" }), c: fc.constant('\0\ud800\\"') }),
    { maxLength: 4 },
  );
  await fc.assert(
    fc.asyncProperty(
      records,
      fc.constantFrom(...layouts),
      fc.constantFrom(1, 7, 1e6),
      async (all, layout, size) => {
        expect((await read(layout(all), size)).map(({ value }) => value)).toEqual(
          JSON.parse(JSON.stringify(all)),
        );
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("a line cut at any point costs only that line", async () => {
  const line = '{"a":[1,{"b":"x\\"y"}],"c":{"d":null}}';
  for (let cut = 1; cut < line.length; cut++) {
    for (const size of [3, 1e6]) {
      const found = await read([line, line.slice(0, cut), line, line, line.slice(0, cut)].join("\n"), size);
      expect(found.map((record) => ("value" in record ? record.line : -record.line))).toEqual([
        1, -2, 3, 4, -5,
      ]);
    }
  }
});

test.each([
  ['{"a":1}\nnot json\n{"a":2}', {}, /Not valid JSON/],
  ['[\n  {"a":1},\n  {\n    "a": "open\n  },\n  {"a":2}\n]', {}, /never closed/],
  [`[{"a":1},{"a":"${"x".repeat(99)}"},{"a":2}]`, { trajectoryBytes: 50 }, /MAX_TRAJECTORY_BYTES/],
  ['{"a":1}\n{"a":[[[1]]]}\n{"a":2}', { jsonDepth: 3 }, /MAX_JSON_DEPTH/],
])("the records around a bad one go in: %j", async (text, limits, cause) => {
  for (const size of [5, 1e6]) {
    const found = await read(text, size, limits);
    expect(found).toMatchObject([
      { value: { a: 1 } },
      { cause: expect.stringMatching(cause) },
      { value: { a: 2 } },
    ]);
  }
});

test("Python's NaN and Infinity are null, except in text", async () => {
  const [{ value }] = await read(String.raw`{"a":NaN,"b":"\"NaN\\","c":[-Infinity,"Infinity"]}`);
  expect(value).toEqual({ a: null, b: '"NaN\\', c: [null, "Infinity"] });
});

test.each([
  ["x", { trajectoryBytes: 5000 }, /MAX_TRAJECTORY_BYTES.*however many runs/, 5],
  ['",["', {}, /MAX_JSON_DEPTH/, 1],
])("an endless record of %s is refused without reading on", async (filling, limits, cause, needed) => {
  let taken = 0;
  async function* endless() {
    yield Buffer.from('{"samples":["');
    while (++taken < 99) yield Buffer.from(filling.repeat(1000));
  }
  const { value } = await readRecords(endless(), { ...DEFAULT_LIMITS, ...limits }).next();
  expect([value.cause, taken]).toEqual([expect.stringMatching(cause), needed]);
});
