import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { summarizeAgreement } from "../agreement/summary";
import type { Cells, Value } from "../cells/cell";
import type { Field } from "../rubric/schema";
import { AgreementLedger, type BlindPair } from "./agreement-ledger";
import { auditRate } from "./audit-rate";

const field = (
  scope: Field["scope"],
  key: string,
  type: Field["type"],
  values?: (number | boolean)[],
): Field => ({
  scope,
  key,
  type,
  label: key,
  question: key,
  options: values?.map((value) => ({ value, label: String(value), definition: "" })),
});
const label = field("step", "label", "ternary", [1, 0, -1]);
const rubricOf = (id: string, ...fields: Field[]) => ({
  id,
  rubric: { name: id, description: "", fields, contradictions: [] },
});
const cellsOf = (values: Record<string, Value>): Cells =>
  Object.fromEntries(Object.entries(values).map(([path, value]) => [path, { value }]));

function pair(first: Cells, second: Cells, rest: Partial<BlindPair> = {}, people = ["a", "b"]): BlindPair {
  return {
    rubricId: "r",
    goalVersionId: "v",
    goal: { id: "g", subgoals: [] },
    annotator: { userId: people[0]!, cells: first, goalCells: first },
    reviewer: { userId: people[1]!, cells: second, goalCells: second },
    ...rest,
  };
}

function summaries(fields: Field[], pairs: BlindPair[]) {
  const ledger = new AgreementLedger([rubricOf("r", ...fields)]);
  for (const each of pairs) ledger.add(each);
  return ledger.fields.map((each) => each.summarize());
}

describe("the agreement ledger", () => {
  test("gives the figures of the same ratings listed one by one", () => {
    const rating = fc.option(fc.constantFrom(1, 0, -1));
    const task = fc.record({
      goal: fc.constantFrom("g1", "g2", "g3", "g4"),
      steps: fc.array(fc.tuple(rating, rating)),
    });
    fc.assert(
      fc.property(fc.array(task), (tasks) => {
        const side = (steps: (number | null)[][], who: number) =>
          cellsOf(
            Object.fromEntries(
              steps.flatMap((step, i) => (step[who] === null ? [] : [[`steps.${i}.label`, step[who]!]])),
            ),
          );
        const [got] = summaries(
          [label],
          tasks.map(({ goal, steps }) =>
            pair(side(steps, 0), side(steps, 1), { goal: { id: goal, subgoals: [] } }),
          ),
        );
        const items = tasks.flatMap(({ goal, steps }) =>
          steps.filter((ratings) => !ratings.includes(null)).map((ratings) => ({ cluster: goal, ratings })),
        );
        expect(got!.all).toEqual(summarizeAgreement(items, { scale: [1, 0, -1], level: "ordinal" }));
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test("leaves a step out of the second figure when either side inherited it", () => {
    const first: Cells = {
      "steps.0.label": { value: -1, origin: "root" },
      "steps.1.label": { value: -1, origin: "inherited" },
      "steps.2.label": { value: -1, origin: "carried" },
    };
    const second: Cells = {
      ...first,
      "steps.1.label": { value: 0 },
      "steps.2.label": { value: -1, origin: "inherited" },
    };
    expect(summaries([label], [pair(first, second)])[0]).toMatchObject({
      all: { n: 3, percent: { value: expect.closeTo(2 / 3) } },
      withoutInherited: { n: 1, percent: { value: 1 } },
    });
  });

  test("counts a goal cell once for each two people and version of the goal", () => {
    const cells = cellsOf({ "goal.clear": true });
    const [clear] = summaries(
      [field("goal", "clear", "boolean", [true, false])],
      [
        pair(cells, cells),
        pair(cells, cells),
        pair(cells, cells, {}, ["b", "a"]),
        pair(cells, cells, {}, ["a", "c"]),
        pair(cells, cells, { goalVersionId: "v2" }),
      ],
    );
    expect(clear!.all).toMatchObject({ n: 3, clusters: 1 });
  });

  test("compares subgoals by their place in the list, whatever their ids", () => {
    const run = (id: string, one: string, two: string) =>
      pair(
        cellsOf({ "steps.0.target": one, "steps.1.target": two }),
        cellsOf({ "steps.0.target": one, "steps.1.target": "none" }),
        { goal: { id, subgoals: [one, two].map((subgoal) => ({ id: subgoal, text: subgoal, after: [] })) } },
      );
    const [target] = summaries(
      [field("step", "target", "subgoal")],
      [run("g1", "s1", "s2"), run("g2", "x", "y")],
    );
    // Half agree, and chance is a half times a half, both for the first subgoal.
    expect(target!.all.cohenKappa.value).toBeCloseTo((0.5 - 0.25) / 0.75);
  });

  test("gives a free answer its percent alone, and an uncompared field nothing", () => {
    const got = summaries(
      [field("run", "tries", "count"), { ...field("run", "remark", "text"), compared: false }],
      [
        pair(cellsOf({ "run.tries": 7 }), cellsOf({ "run.tries": 7 })),
        pair(cellsOf({ "run.tries": 2 }), cellsOf({ "run.tries": 9 })),
      ],
    );
    expect(got).toMatchObject([
      {
        all: {
          percent: { value: 0.5 },
          cohenKappa: { value: null, reason: expect.stringContaining("free answer") },
        },
      },
    ]);
  });

  test("pools rubric versions only while a field keeps its values", () => {
    const ledger = new AgreementLedger([
      rubricOf("new", label, field("run", "grade", "scale", [1, 2, 3])),
      rubricOf("old", label, field("run", "grade", "scale", [1, 2])),
    ]);
    const cells = cellsOf({ "steps.0.label": 1, "run.grade": 2 });
    for (const rubricId of ["new", "old"]) ledger.add(pair(cells, cells, { rubricId }));
    expect(ledger.fields.map((each) => each.summarize().all.n)).toEqual([2, 1, 1]);
  });
});

describe("the audit rate", () => {
  test("is undefined before the first audit", () => {
    expect(auditRate([])).toMatchObject({ value: null, n: 0, reason: "No audit has finished yet." });
  });

  test("is less sure of the same audits when they bunch in a few goals", () => {
    const over = (goals: number) =>
      auditRate(
        Array.from({ length: goals }, (_, goal) => ({
          goalId: `g${goal}`,
          agreed: goal % 5 > 0,
          count: 100 / goals,
        })),
      );
    const [few, many] = [over(5), over(100)];
    expect([few, many]).toMatchObject([
      { value: 0.8, n: 100 },
      { value: 0.8, n: 100 },
    ]);
    expect(few.high! - few.low!).toBeGreaterThan(2 * (many.high! - many.low!));
  });
});
