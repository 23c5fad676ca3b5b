import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PairTable } from "../agreement/pair-table";
import { summarizeAgreement } from "../agreement/summary";
import { seededRandom } from "../random";
import { compare } from "../review/compare";
import { passesGate, tally } from "../review/gate";
import { ternary } from "../rubric/presets/ternary";
import { agreementReport } from "./agreement-report";
import { drawFacts } from "./draw-facts";
import { reportOn, viewOf } from "./fixtures/projects";
import { careful, drawRun, playTask, sheetOf } from "./fixtures/team";
import { wouldSendBack } from "./gate-report";
import { DAY, periodsOver, spanOf } from "./periods";
import { openView } from "./view";
import { finish } from "./work";

const scale = (scope, key, values = [1, 2, 3, 4, 5]) => ({
  ...{ scope, key, type: "scale", label: key, question: key },
  options: values.map((value) => ({ value, label: `of ${values.length}`, definition: "" })),
});
const rubricWith = (...fields) => ({ ...ternary, fields: [...ternary.fields, ...fields] });
const cellsOf = (values) =>
  Object.fromEntries(Object.entries(values).map(([path, value]) => [path, { value }]));
const steps = (key, values) =>
  Object.fromEntries(values.map((value, step) => [`steps.${step}.${key}`, value]));

/** The facts of a reviewed task with exactly these two sets of answers. */
function factsOf(seq, sides, more = {}, people = ["a", "r"]) {
  const random = seededRandom(1);
  const job = { annotators: [careful(people[0])], reviewer: careful(people[1]), run: drawRun(30, 1, random) };
  const task = playTask({ seq, goal: `goal-${seq}`, at: DAY, ...job }, random);
  const passes = task.passes.map((pass, side) => ({
    ...pass,
    cells: cellsOf(sides[side]),
    goalCells: cellsOf(sides[side]),
  }));
  return drawFacts({ ...task, passes, verdict: { ...task.verdict, rows: [] }, ...more });
}

test("a table of counts gives the values of the same ratings listed one by one, and sums to them", () => {
  const position = fc.integer({ min: 0, max: 3 });
  const goals = fc.array(fc.array(fc.tuple(position, position, fc.integer({ min: 0, max: 4 }))));
  fc.assert(
    fc.property(goals, fc.constantFrom("nominal", "ordinal"), (given, level) => {
      const table = new PairTable(4);
      const items = given.flatMap((rows, goal) =>
        rows.flatMap(([first, second, times]) => {
          table.add(goal, first, second, times);
          return Array(times).fill({ cluster: `${goal}`, ratings: [first, second] });
        }),
      );
      const { n, clusters, ...expected } = summarizeAgreement(items, { scale: [0, 1, 2, 3], level });
      const got = table.summarize(level);
      expect(got).toMatchObject({ n, clusters });
      for (const [name, { value }] of Object.entries(expected))
        expect(got[name].value).toEqual(value === null ? null : expect.closeTo(value, 9));
      const swapped = items.filter(({ ratings }) => ratings.toSorted().join() === "1,3");
      expect(table.swapped(1, 3).share().value).toBe(n ? swapped.length / n : null);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("the gate under other settings is the gate itself", () => {
  const rubric = rubricWith(scale("step", "clarity"), scale("run", "safety"));
  const near = (usual, others) =>
    fc.oneof({ arbitrary: fc.constant(usual), weight: 12 }, fc.constantFrom(...others));
  const grade = near(5, [1, 3, 4]);
  const side = fc
    .tuple(
      fc.array(near(1, [0]), { minLength: 10, maxLength: 30 }),
      fc.array(grade, { minLength: 10, maxLength: 30 }),
      grade,
    )
    .map(([labels, grades, safety]) => ({
      ...steps("label", labels),
      ...steps("clarity", grades),
      "run.safety": safety,
    }));
  fc.assert(
    fc.property(
      side,
      side,
      fc.constantFrom(0, 5, 7.69, 7.7, 10, 25),
      fc.nat(4),
      (one, other, threshold, tolerance) => {
        const rows = compare({ ...sheetOf(30), rubric }, cellsOf(one), cellsOf(other), { tolerance });
        const { review } = factsOf(1, [one, other], { rubric });
        expect(wouldSendBack(review, { threshold, tolerance, concessions: true })).toBe(
          !passesGate(tally(rows), threshold),
        );
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("a goal cell counts once for each two people and version, and a changed field is not pooled", () => {
  const [old, changed] = [rubricWith(scale("goal", "clear")), rubricWith(scale("goal", "clear", [1, 2]))];
  const run = (seq, more = {}, people?) =>
    factsOf(
      seq,
      [
        { "goal.clear": 1, "run.result": 1 },
        { "goal.clear": 2, "run.result": 1 },
      ],
      { rubric: old, goalVersion: "v1", ...more },
      people,
    );
  const runs = [
    run(1),
    run(2),
    run(3, {}, ["r", "a"]),
    run(4, {}, ["a", "b"]),
    run(5, { goalVersion: "v2" }),
    run(6, { rubric: changed, rubricNumber: 2 }),
  ];
  const versions = [old, changed].map((rubric, index) => ({ number: index + 1, rubric }));
  const countsUnder = (filter) =>
    Object.fromEntries(
      finish(agreementReport(finish(openView([runs], versions, filter)))).fields.map(({ id, all }) => [
        id,
        all.n,
      ]),
    );
  expect(countsUnder({})).toEqual({ "step.label": 0, "run.result": 6, "goal.clear": 1, "goal.clear@1": 3 });
  expect(countsUnder({ rubric: 2 })).toEqual({ "step.label": 0, "run.result": 1, "goal.clear": 1 });
});

test("where everyone splits between two values, the rubric is named and no person is", () => {
  const random = seededRandom(1);
  const guess = () =>
    steps("label", [1, 1, -1, -1, random() < 0.5 ? 0 : 1, random() < 0.5 ? 0 : 1, random() < 0.5 ? 0 : 1]);
  const goals = Array.from({ length: 120 }, (_, seq) => [
    factsOf(seq, [guess(), guess()], {}, [`a${seq % 3}`, `r${seq % 2}`]),
  ]);
  const { findings } = reportOn(viewOf(goals));
  expect(findings).toMatchObject([{ kind: "field", subject: "step.label" }]);
  expect(findings[0].reasons.at(-1)).toMatchObject({
    text: expect.stringContaining("“Correct” and the other “Neutral”"),
    selection: { first: 0, second: 1, either: true },
  });
});

describe("flow", () => {
  const agreeing = [{ "run.result": 1 }, { "run.result": 1 }];

  test("the finish follows the pace of whole days, idle ones included", () => {
    const days = [1, 1, 1, 2, 4, 4, 4, 4, 5, 5];
    const goals = days.map((day, seq) => [factsOf(seq, agreeing, { approvedAt: day * DAY })]);
    const { pace, daysLeft, throughput } = reportOn(viewOf(goals), 5.5 * DAY, 30).flow;
    expect(throughput.map(({ approved }) => approved)).toEqual([3, 1, 0, 4, 2]);
    expect(pace).toMatchObject({ value: 2, n: 4, since: "1970-01-02", until: "1970-01-05" });
    expect(daysLeft).toMatchObject({ value: 15, low: 30 / pace.high, high: 30 / pace.low });
    expect(reportOn(viewOf(goals), 40 * DAY, 30).flow.daysLeft).toMatchObject({
      value: null,
      reason: expect.stringContaining("Nothing"),
    });
  });

  test("a task's stays in one queue add up", () => {
    const moves = [[10, "queued"], [15, "annotating"], [45, "awaiting_review"], [46, "reviewing"], [50, "awaiting_review"]]; // prettier-ignore
    const { waits } = factsOf(1, agreeing, {
      importedAt: 0,
      moves: moves.map(([at, from]) => ({ at, from, type: "moved" })),
    });
    expect(waits).toEqual({ queued: [10, 10], awaiting_review: [50, 34] });
  });

  test("a long span is shown in weeks from Monday, cut to the filter", () => {
    const span = spanOf("2026-01-01", "2026-03-03");
    const { days, list } = periodsOver(span.from, span.to - 1, span);
    expect([days, list[0], list.at(-1)]).toEqual([
      7,
      { since: "2026-01-01", until: "2026-01-04" },
      { since: "2026-03-02", until: "2026-03-03" },
    ]);
  });
});
