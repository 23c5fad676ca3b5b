import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { trajectorySchema } from "@/lib/domain/trajectory/schema";
import { folderWith, lines, readAll, zipOf } from "@/tests/support/files";
import { examples as computerUse } from "./computer-use/fixtures/examples";
import { examples as own } from "./fixtures/examples";
import { examples as harnesses } from "./harnesses/fixtures/examples";
import { examples as labelled } from "./labelled/fixtures/examples";
import { importers } from "./registry";
import { examples as toolUse } from "./tool-use/fixtures/examples";
import { examples as traces } from "./traces/fixtures/examples";

const examples = { ...own, ...computerUse, ...toolUse, ...harnesses, ...traces, ...labelled };

/** Replaces the nth value of a JSON tree. */
function mutate(records, nth, replacement) {
  let count = 0;
  JSON.stringify(records, (_, value) => (count++, value));
  let left = 1 + (nth % (count - 1));
  return JSON.parse(JSON.stringify(records, (_, value) => (left-- === 0 ? replacement : value)));
}

const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.string({
    unit: fc.constantFrom("pyautogui.click", "(", ")", "[", "]", "'", "1", ",", "x", "=", "-", "*", "\n"),
  }),
  fc.constantFrom(undefined, null, "__proto__", "constructor", [], {}, -1, 1e9, "\0\ud800", [null]),
);

describe.each(importers)("$id", ({ id }) => {
  const { records, expected, file = "run.jsonl", beside = {} } = examples[id];
  const clean = lines(...records);
  const files = (content = clean, name = file) => ({ ...beside, [name]: content });
  const runsOf = async (path) => {
    const { run, problem } = await readAll(path);
    return { problem, runs: run.map(({ format, trajectory, labels }) => ({ format, trajectory, labels })) };
  };

  test("is detected and read", async () => {
    expect(await readAll(folderWith(files()))).toMatchObject({
      problem: [],
      run: [{ format: id, warnings: [], ...expected }],
    });
  });

  test("reads the same however it was saved", async () => {
    const wanted = await runsOf(folderWith(files()));
    const packed = { ...files(), [`__MACOSX/._${id}.json`]: "\0\x05\x16\x07", "Заметки 📝.txt": "Notes" };
    const variants = {
      "a byte-order mark": files(`\ufeff${clean}`),
      "CRLF and blank lines": files(`\r\n${clean.replaceAll("\n", "\r\n\r\n")}`),
      "pretty-printed": files(records.map((record) => JSON.stringify(record, null, 2)).join("\n")),
      "an array": files(JSON.stringify(records)),
      "an upper-case extension": files(
        clean,
        file.replace(/\.\w+$/, (end) => end.toUpperCase()),
      ),
      gzip: files(gzipSync(clean), `${file}.gz`),
      "a zip from a Mac, with a non-Latin name": { "日本語/運行.ZIP": await zipOf(packed) },
    };
    for (const [name, variant] of Object.entries(variants))
      expect(await runsOf(folderWith(variant)), name).toEqual(wanted);
  });

  test("with a cut-off last line is read, and the line reported", async () => {
    const { run, problem } = await readAll(folderWith(files(clean + clean.slice(0, 12))));
    expect(run).toHaveLength(1);
    expect(problem).toMatchObject([{ file, line: records.length + 1 }]);
  });

  test("when damaged ends in a valid run or a named problem", async () => {
    const root = folderWith(files());
    await fc.assert(
      fc.asyncProperty(fc.nat(), junk, fc.constantFrom(id, undefined), async (nth, replacement, format) => {
        writeFileSync(join(root, file), lines(...mutate(records, nth, replacement)));
        const { run, problem } = await readAll(root, { only: file, format });
        expect(run.length + problem.length).toBeGreaterThan(0);
        for (const { trajectory } of run) trajectorySchema.parse(trajectory);
        for (const { cause } of problem)
          expect(cause).not.toMatch(
            /Cannot (read|set|convert|destructure)|not a function|not iterable|call stack|Invalid array/,
          );
      }),
      { seed: 2, numRuns: 150 },
    );
  });
});
