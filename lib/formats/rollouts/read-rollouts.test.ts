import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { lines } from "@/tests/support/files";
import { readRollouts } from "./read-rollouts";

const read = (content) => Readable.from(readRollouts(Readable.from([Buffer.from(content)]))).toArray();
const good = { trajectoryId: "17", step: 2, branch: "factual", return: -0.5 };
const other = { ...good, branch: "click, then wait", return: 1 };
const HEADER = "trajectoryId,step,branch,return\n";

test.each([
  ["JSON Lines with blank lines", `\n${lines(good)}\n  \n${JSON.stringify(other)}`],
  ["a byte order mark and CRLF", `\ufeff${lines(good, other).replaceAll("\n", "\r\n")}`],
  ["an indented array", JSON.stringify([good, other], null, 2)],
  [
    "other spellings and types",
    lines(
      { trajectory_id: 17, Step: "2", branch: " Ｆactual", return: "-5e-1", seed: 3 },
      { ...other, return: true },
    ),
  ],
  ["CSV", `${HEADER}17,2,factual,-0.5\n17,2,"click, then wait",1\n`],
  [
    "a spreadsheet's table",
    "Rollouts\n\nReturn;Trajectory ID;Step;Branch\n−0,5;17;2;factual\n;;;\nTRUE;17;2,0;click, then wait\n",
  ],
])("%s", async (_, content) => {
  expect(await read(content)).toMatchObject([good, other]);
});

test("names that differ only in their inner spaces are two alternatives", async () => {
  const names = ["if a:\n  b\nc", "if a:\n  b\n  c"];
  const found = await read(lines(...names.map((branch) => ({ ...good, branch }))));
  expect(found.map(({ branch }) => branch)).toEqual(names);
});

test.each([
  [{ return: undefined }, "It has no return."],
  [{ return: null, branch: " " }, "It has no branch and no return."],
  [{ return: "n/a" }, 'return is "n/a", and must be a number, true or false.'],
  [{ return: [1] }, "return is [1], and must be a number"],
  [{ return: 1e300 }, "return is 1e+300, and must be within ±1e+15."],
  [{ return: "1,250" }, 'return: "1,250" could be 1.25 or 1250.'],
  [{ step: -1 }, "step is -1, and must be a whole number, counted from 0."],
  [{ step: 1.5 }, "step is 1.5,"],
  [{ trajectoryId: 2 ** 60 }, "trajectoryId is 1152921504606847000, and must be text"],
  [{ branch: { type: "click" } }, 'branch is {"type":"click"}, and must be text'],
  [{ branch: "factual." }, 'branch is "factual.", and must be "factual" or a name unlike it.'],
  [{ trajectory_id: "18" }, "trajectoryId is given twice."],
])("%j is refused with its line", async (change, cause) => {
  await expect(read(`${lines(good)}\n${lines({ ...good, ...change }, good)}`)).rejects.toThrow(
    `Line 3: ${cause}`,
  );
});

test.each([
  ["", "The file holds no rollouts."],
  ["[]", "The file holds no rollouts."],
  [HEADER, "The file holds no rollouts."],
  [`Starting workers\n${lines(good)}`, "Line 1: Not valid JSON"],
  [`${lines(good)}{"trajectoryId": "17", "st`, "Line 2: The record is cut off"],
  [lines(good, good).replace(/-0.5}\n$/, "NaN}\n"), "Line 2: It has no return."],
  [lines(good, 4), "Line 2: A rollout is an object"],
  [`${HEADER}17,2,factual,1\n17,2,a,\n`, "Row 3: It has no return."],
  ["run,step,reward\n17,2,1\n", "it needs the columns trajectoryId, step, branch, return"],
  ["PAR1", "This is a Parquet table."],
])("%j is refused", async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});
