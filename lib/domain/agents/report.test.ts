import fc from "fast-check";
import { expect, test } from "vitest";
import { processScore } from "../cells/summary";
import { seededRandom } from "../random";
import { attribution } from "../rubric/presets/attribution";
import { computerUse } from "../rubric/presets/computer-use";
import { ternary } from "../rubric/presets/ternary";
import { cautionsFor } from "./cautions";
import { factsOf } from "./facts";
import { layoutOf } from "./layout";
import { figureOf } from "./measure";
import { select } from "./selection";

const deductions = { falseClaimDeduction: 0.2, sideEffectDeduction: 0.3 };
const toCells = (values) =>
  Object.fromEntries(
    Object.entries(values).flatMap(([path, value]) => (value === null ? [] : [[path, { value }]])),
  );
const labelled = (labels, more = {}) => ({
  steps: labels.length,
  values: { ...Object.fromEntries(labels.map((label, step) => [`steps.${step}.label`, label])), ...more },
});

/** The report on runs under these rubric versions, as each policy's figures by id. */
function report(rubrics, given, filter = {}) {
  const layouts = new Map(rubrics.map((rubric, index) => [index + 1, layoutOf(rubric)]));
  const runs = given.map(({ values, steps = 1, subgoals = [], rubric = 1, ...run }, seq) => ({
    ...{ seq, rubric, policy: "agent", goal: `goal-${seq}`, ...run },
    ...factsOf(layouts.get(rubric), toCells(values), steps, subgoals),
  }));
  const { policies, headlines, breakdowns } = select(runs, layouts, deductions, filter);
  const measures = [...Object.values(headlines), ...breakdowns.flatMap((each) => each.measures)];
  return policies.map((policy) => ({
    ...Object.fromEntries(measures.map((measure) => [measure.id, figureOf(measure, policy)])),
    ...{ id: policy.id, name: policy.id, version: null },
  }));
}

test.each([
  [[1, -1, 1], {}, 1],
  [[-1, 0, -1, 1, -1], {}, 1],
  [[-1, -1, 0], {}, 0],
  [[-1, 1, -1], { "steps.1.independent": true }, 0],
  [[1, 1, -1], {}, null],
  [[-1, null, null], {}, null],
  [[1, 0], {}, null],
])("recovery in %j with %j is %s", (labels, more, value) => {
  expect(report([ternary], [labelled(labels, more)])[0].recovery.value).toBe(value);
});

test("the process score is the export's, whatever the answers", () => {
  const subgoal = fc.record({
    status: fc.constantFrom("fully", "partially", "not"),
    cause: fc.constantFrom(null, "uncontrollable", "controllable", "blocked", "not-needed"),
  });
  fc.assert(
    fc.property(
      fc.array(subgoal, { maxLength: 5 }),
      fc.boolean(),
      fc.boolean(),
      (answers, falseClaim, sideEffects) => {
        const subgoals = answers.map((_, index) => ({ id: `s${index}` }));
        const values = Object.fromEntries([
          ...answers.flatMap((answer, index) =>
            Object.entries(answer).map(([key, value]) => [`subgoals.s${index}.${key}`, value]),
          ),
          ["run.falseClaim", falseClaim],
          ["run.sideEffects", sideEffects],
        ]);
        const score = processScore(toCells(values), subgoals, deductions);
        expect(report([computerUse], [{ values, subgoals }])[0].processScore.value).toEqual(
          score === null ? null : expect.closeTo(score, 10),
        );
      },
    ),
    { seed: 1 },
  );
});

test("every first error falls in one range of steps and one part of its run", () => {
  const run = fc
    .integer({ min: 1, max: 70 })
    .chain((steps) =>
      fc.nat(steps - 1).map((error) => ({ steps, values: { [`steps.${error}.label`]: -1 } })),
    );
  fc.assert(
    fc.property(fc.array(run, { minLength: 1 }), (runs) => {
      const figures = Object.entries(report([ternary], runs)[0]);
      for (const prefix of ["errorStep=", "errorPart="])
        expect(
          figures.filter(([id]) => id.startsWith(prefix)).reduce((sum, [, { value }]) => sum + value, 0),
        ).toBeCloseTo(1);
    }),
    { seed: 1 },
  );
});

test("a rubric with fields of its own is reported across its versions, and says what it lacks", () => {
  const options = (...values) => values.map((value) => ({ value, label: String(value) }));
  const fields = (...causes) => [
    { scope: "run", key: "solved", label: "Solved", type: "boolean", options: options(true, false) },
    { scope: "run", key: "mainCause", label: "Main cause", type: "choice", options: options(...causes) },
    { scope: "step", key: "retries", label: "Retries", type: "count" },
  ];
  const rubrics = [
    { fields: fields("tool", "plan") },
    { fields: fields("memory", "plan", "tool").toReversed() },
  ];
  const runs = [
    { values: { "run.solved": true, "steps.0.retries": 1 } },
    { values: { "run.solved": false, "run.mainCause": "tool" } },
    { rubric: 2, values: { "run.solved": false, "run.mainCause": "tool", "steps.0.retries": 4 } },
    { rubric: 2, values: { "run.solved": false, "run.mainCause": "memory" } },
  ];
  expect(report(rubrics, runs)[0]).toMatchObject({
    outcome: { value: null, reason: expect.stringContaining("Choose the question") },
    correctSteps: { value: null, reason: expect.stringContaining("does not label steps") },
    'run.mainCause="tool"': { value: 2 / 3 },
    'run.mainCause="memory"': { value: 1 / 2 },
    "step.retries": { value: 2.5 },
  });
  expect(report(rubrics, runs, { outcome: "solved" })[0].outcome.value).toBe(1 / 4);
  expect(report(rubrics, runs, { outcome: "solved", rubric: 1 })[0].outcome.value).toBe(1 / 2);
});

/** Goals differ in difficulty, so a goal's runs tend to go the same way. The true outcome rate is a half. */
function simulate(random, policy) {
  return Array.from({ length: 30 }, (_, goal) => {
    const ease = random() < 0.5 ? 0.1 : 0.9;
    return Array.from({ length: 4 }, () => {
      const labels = Array.from({ length: 2 + Math.floor(random() * 4) }, () => (random() < 0.85 ? 1 : 0));
      return {
        ...labelled(labels, { "run.result": random() < ease ? 1 : -1 }),
        policy,
        goal: `goal-${goal}`,
      };
    });
  }).flat();
}

test("intervals hold the truth when a goal's runs go together, and equal agents are seldom cautioned", () => {
  const random = seededRandom(1);
  const reports = Array.from({ length: 150 }, () =>
    report([ternary], [...simulate(random, "a"), ...simulate(random, "b")]),
  );
  const covered =
    reports.flat().filter(({ outcome }) => outcome.low <= 0.5 && outcome.high >= 0.5).length / 300;
  expect(covered).toBeGreaterThanOrEqual(0.92);
  expect(covered).toBeLessThanOrEqual(0.98);
  expect(reports.filter((policies) => cautionsFor(policies).length > 0).length / 150).toBeLessThan(0.05);
});

test("an agent alone is cautioned when its steps are right and its runs fail, but not on a few runs", () => {
  const cautions = (length) =>
    cautionsFor(
      report(
        [ternary],
        Array.from({ length }, () => labelled([1, 1], { "run.result": -1 })),
      ),
    );
  expect(cautions(12)).toMatchObject([{ kind: "fails-cleanly" }]);
  expect(cautions(3)).toEqual([]);
});

test("with no step labels, the decisive step is the first error and the responsible agent is a cause", () => {
  const failed = (step, agent) => ({
    steps: 10,
    values: { "run.result": -1, "run.mistakeStep": step, "run.mistakeAgent": agent },
  });
  const runs = [
    failed(0, "Planner"),
    failed(8, "planner "),
    failed(2, "Coder"),
    { values: { "run.result": 1 } },
  ];
  expect(report([attribution], runs)[0]).toMatchObject({
    outcome: { value: 1 / 4 },
    firstErrorStep: { value: 13 / 3, n: 3 },
    withError: { value: null },
    "run.mistakeAgent=planner": { value: 2 / 3 },
  });
});
