import { expect, test } from "vitest";
import { seededRandom } from "@/lib/domain/random";
import { csvRows, parquetTable } from "@/tests/support/exports";
import { csv } from "./csv";
import { parquet } from "./parquet";

const field = (scope, key, type, values?) => ({
  scope,
  key,
  type,
  options: values?.map((value) => ({ value })),
});
const rubric = (...fields) => ({ fields: [field("step", "label", "ternary", [1, 0, -1]), ...fields] });
const plain = rubric(field("run", "result", "ternary", [1, 0, -1]));

const run = (id, steps, cells = {}, { contested = [], asked = plain } = {}) => ({
  trajectory: { id, goal: { text: "Sort the post" }, steps: steps.map((step) => ({ actions: [], ...step })) },
  sheet: { rubric: asked, subgoals: [] },
  cells,
  provenance: { via: "review", reworkRounds: 0, contested, approvedAt: "2026-03-04T05:06:07.008Z" },
});

async function* each(runs) {
  yield* runs;
}

async function written(exporter, runs, rubrics = [plain]) {
  const pieces = [];
  for await (const piece of exporter.write(each(runs), { rubrics })) pieces.push(Buffer.from(piece));
  return Buffer.concat(pieces);
}

test("a row holds its step, its answers and its run's, and marks what was contested", async () => {
  const steps = [
    {
      agent: "clerk",
      reasoning: "Look first.",
      actions: [{ type: "open", args: [1], result: { text: "ok" } }],
    },
    { message: "Done.", actions: [{ type: "wait" }] },
  ];
  const cells = {
    "steps.0.label": { value: -1, note: "Wrong tray.", origin: "root", root: 0 },
    "steps.1.label": { value: -1, origin: "inherited", root: 0 },
    "run.result": { value: 0, note: "Half sorted." },
  };
  const runs = [run("a", steps, cells, { contested: ["steps.1.label", "run.result"] }), run("b", [], cells)];
  const { rows, types } = parquetTable(await written(parquet, runs));
  const shared = {
    run_id: "a",
    goal: "Sort the post",
    label: -1,
    root: 0,
    first_error: 0,
    run_result: 0,
    run_result_note: "Half sorted.",
    run_contested_cells: '["run.result"]',
    approved_at: Date.parse("2026-03-04T05:06:07.008Z"),
  };
  expect(rows).toMatchObject([
    {
      ...shared,
      step: 0,
      agent: "clerk",
      reasoning: "Look first.",
      actions: '[{"type":"open","args":[1]}]',
      results: '[{"text":"ok"}]',
      label_note: "Wrong tray.",
      origin: "root",
      contested: false,
    },
    { ...shared, step: 1, message: "Done.", results: "[null]", contested_cells: '["steps.1.label"]' },
    { run_id: "b", step: null, step_count: 0, label: null, run_result: 0 },
  ]);
  expect(types).toMatchObject({ label: "Int32", contested: "Bool", reward: "Float64", goal: "Utf8" });
  expect(types.approved_at).toMatch(/^Timestamp/);
});

test("the columns cover every version of a rubric, whatever its fields are called", async () => {
  const versions = [
    rubric(
      field("step", "risk", "scale", [1, 2]),
      field("step", "Message", "text"),
      field("run", "id", "count"),
    ),
    rubric(field("step", "risk", "choice", ["low"]), field("step", "span", "ranges")),
  ];
  const runs = [
    run("a", [{ message: "said" }], {
      "steps.0.risk": { value: 2 },
      "steps.0.Message": { value: "answered" },
      "run.id": { value: 2 ** 40 },
    }),
    run("b", [{}], { "steps.0.risk": { value: "low" }, "steps.0.span": { value: [[0, 0]] } }),
  ];
  expect(parquetTable(await written(parquet, runs, versions)).rows).toMatchObject([
    { run_id: "a", risk: "2", message: "said", Message_: "answered", run_id_: 2 ** 40, span: null },
    { run_id: "b", risk: "low", span: "[[0,0]]" },
  ]);
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"])(
  "%j stays text in a spreadsheet",
  async (text) => {
    const cells = { "steps.0.label": { value: -1, note: text } };
    const bytes = await written(csv, [run(text, [{ message: text }], cells)]);
    expect(csvRows(bytes)).toMatchObject([
      { run_id: `'${text}`, message: `'${text}`, label_note: `'${text}`, label: "-1" },
    ]);
    expect(String(bytes)).toContain(",-1,");
  },
);

test("with no runs, both formats still have their columns", async () => {
  const { types, rows } = parquetTable(await written(parquet, []));
  expect([rows, types.label]).toEqual([[], "Int32"]);
  expect(String(await written(csv, []))).toBe(`\uFEFF${Object.keys(types).join(",")}\r\n`);
});

test("any text comes back from both", async () => {
  const random = seededRandom(7);
  const alphabet = [..."ab ,;\"\n\r\t\\'=é語😀"];
  const pick = () => alphabet[Math.floor(random() * alphabet.length)];
  const texts = Array.from({ length: 500 }, (_, n) => `x${Array.from({ length: n % 20 }, pick).join("")}`);
  const runs = [
    run(
      "a",
      texts.map((message) => ({ message })),
    ),
  ];
  expect(csvRows(await written(csv, runs)).map(({ message }) => message)).toEqual(texts);
  expect(parquetTable(await written(parquet, runs)).rows.map(({ message }) => message)).toEqual(texts);
});

test("Parquet sends a row group before it takes the runs of the next", async () => {
  const messages = [..."abcdefghij"].map((letter) => letter.repeat(1_000_000));
  let taken = 0;
  async function* runs() {
    for (const message of messages) yield run(`run ${taken++}`, [{ message }]);
  }
  const [pieces, takenAt] = [[], []];
  for await (const piece of parquet.write(runs(), { rubrics: [plain] })) {
    pieces.push(piece);
    takenAt.push(taken);
  }
  expect(takenAt[0]).toBeLessThanOrEqual(5);
  const { rows } = parquetTable(Buffer.concat(pieces));
  expect(rows.map(({ message }, n) => message === messages[n])).toEqual(Array(10).fill(true));
});
