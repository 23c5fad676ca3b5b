import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sortByFit } from "../cells/as-given";
import { findGaps } from "../cells/gaps";
import { resolve, toMarks } from "../cells/resolve";
import { allQuestions, SCOPES } from "../cells/sheet";
import { AgreementLedger } from "../reports/agreement-ledger";
import { compare } from "../review/compare";
import { passesGate, tally } from "../review/gate";
import { changesBetween, judgeGoalAlike, kindOf } from "./changes";
import { checkRubric } from "./check";
import { placeOf } from "./check/problem";
import { optionsOf } from "./fields";
import { shapeRubric } from "./file";
import { presets } from "./presets";
import { FIELD_TYPES } from "./types";

function changed(preset, change) {
  const rubric = JSON.parse(JSON.stringify(presets[preset]));
  change(rubric, (key) => rubric.fields.find((field) => field.key === key));
  return rubric;
}

test.each(Object.entries(presets))(
  "the preset %s passes the checks, and comes back whole from a file",
  (_, rubric) => {
    expect(checkRubric(rubric)).toEqual([]);
    expect(shapeRubric(JSON.parse(JSON.stringify(rubric)))).toEqual({ rubric });
  },
);

test.each([
  ["roles", (r) => (r.fields = []), "fields", "at least one field"],
  ["roles", (r, f) => r.fields.push({ ...f("role"), key: "ROLE" }), "fields.2.key", "Another field"],
  ["roles", (_, f) => (f("role").key = "constructor"), "fields.0.key", "reserved"],
  ["roles", (_, f) => (f("role").key = "__proto__"), "fields.0.key", "starts with a letter"],
  ["roles", (_, f) => (f("role").key = "a.b"), "fields.0.key", "starts with a letter"],
  ["roles", (_, f) => (f("role").key = "label"), "fields.0.key", "the step label"],
  ["roles", (_, f) => (f("role").options[1].value = "decisive"), "fields.0.options.1.value", "Another value"],
  ["roles", (_, f) => (f("role").options[1].value = 2), "fields.0.options.1.value", "must be text"],
  ["roles", (_, f) => delete f("role").options, "fields.0.options", "at least two"],
  ["roles", (_, f) => (f("role").type = "text"), "fields.0.options", "no list of values"],
  ["roles", (_, f) => (f("role").routine = "idle"), "fields.0.routine", "one of the field’s values"],
  ["roles", (_, f) => (f("role").question = "?".repeat(301)), "fields.0.question", "at most 300"],
  [
    "roles",
    (_, f) => (f("role").appliesWhen = [{ field: "result", in: [1] }]),
    "fields.0.appliesWhen.0",
    "no step field",
  ],
  [
    "promise-progress",
    (_, f) => (f("promise").appliesWhen = [{ field: "progress", in: [1] }]),
    "fields.0.appliesWhen.0",
    "above it",
  ],
  [
    "promise-progress",
    (_, f) => (f("promise").options[4].value = 0),
    "fields.0.options.4.value",
    "low to high",
  ],
  [
    "attribution",
    (_, f) => (f("mistakeStep").appliesWhen = [{ field: "result", in: ["-1"] }]),
    "fields.1.appliesWhen.0",
    'no value "-1"',
  ],
  [
    "attribution",
    (_, f) => (f("mistakeStep").appliesWhen = [{ field: "result", notIn: [1, 0, -1] }]),
    "fields.1.appliesWhen.0",
    "never holds",
  ],
  [
    "attribution",
    (_, f) => Object.assign(f("mistakeStep"), { scope: "goal", appliesWhen: [] }),
    "fields.1.type",
    "before any step",
  ],
  ["ternary", (_, f) => f("label").options.pop(), "fields.0.options", "needs the values 1 and -1"],
  ["ternary", (_, f) => (f("label").compared = false), "fields.0.compared", "always compares"],
  ["ternary", (_, f) => (f("independent").optional = false), "fields.1.optional", "must be optional"],
  [
    "computer-use",
    (_, f) => (f("specificity").appliesWhen = [{ field: "clarity", in: [5] }]),
    "fields.1.appliesWhen",
    "no conditions",
  ],
  ["ternary", (r) => r.fields.shift(), "fields.0.key", "belongs to the step label"],
  [
    "computer-use",
    (r) => (r.contradictions[0].explainOn = ["gone"]),
    "contradictions.0.explainOn",
    "no step field",
  ],
])("%s, spoilt in way %#, has one problem, at its place", (preset, change, path, words) => {
  const problems = checkRubric(changed(preset, change));
  expect(problems.map((problem) => [problem.path.join("."), problem.message])).toEqual([
    [path, expect.stringContaining(words)],
  ]);
});

test.each([
  [
    (_, f) => (f("role").optinal = true),
    "fields[0] (the field “role”): A rubric has no “optinal” here. Check the spelling.",
  ],
  [(_, f) => delete f("role").question, "fields[0].question (the field “role”): This is missing."],
  [
    (_, f) => (f("role").scope = "Step"),
    "fields[0].scope (the field “role”): This must be one of goal, step, subgoal, run.",
  ],
  [(r) => (r.fields = {}), "fields: This must be a list in [ ]."],
])("a file of the wrong shape is told where (%#)", (change, expected) => {
  const given = changed("roles", change);
  expect(
    shapeRubric(given).problems.map(({ path, message }) => `${placeOf(given, path)}: ${message}`),
  ).toEqual([expected]);
});

describe("changes", () => {
  test.each([
    [(_, f) => (f("clarity").question = "Is it clear?"), "wording", true],
    [(_, f) => (f("status").options[1].definition = "Some of it."), "wording", true],
    [(_, f) => (f("status").options[1].note = "What is missing?"), "wording", true],
    [(r) => r.contradictions[0].when.reverse(), null, true],
    [(_, f) => delete f("status").options[1].note, "questions", true],
    [(_, f) => f("cause").options.pop(), "questions", true],
    [(_, f) => delete f("coherence").appliesWhen, "questions", true],
    [(r) => r.contradictions.pop(), "questions", true],
    [(_, f) => f("clarity").options.pop(), "questions", false],
    [(r) => r.fields.shift(), "questions", false],
  ])("change %# is of the kind that it should be", (change, kind, goalAlike) => {
    const [before, after] = [presets["computer-use"], changed("computer-use", change)];
    expect([kindOf(changesBetween(before, after)), judgeGoalAlike(before, after)]).toEqual([kind, goalAlike]);
  });
});

test("a set that marks its mistake with -1 fits a rubric that asks for the step", () => {
  const sheet = {
    rubric: presets.attribution,
    propagation: "propagate",
    subgoals: [],
    reasoned: [true, true],
  };
  expect(
    sortByFit(sheet, { "steps.1.label": { value: -1, note: "Misread." }, "run.result": { value: -1 } }),
  ).toEqual({
    fitting: {
      "run.result": { value: -1 },
      "run.mistakeStep": { value: 1 },
      "run.mistakeReason": { value: "Misread." },
    },
    misfits: [],
  });
});

describe("any rubric that is accepted", () => {
  const VALUES = {
    ternary: [1, 0, -1],
    scale: [-1, 2, 10],
    boolean: [true, false],
    choice: ["a", "none", "constructor"],
  };
  const key = fc.constantFrom("a", "b", "c", "label", "independent", "status", "cause", "result", "toString");
  const scalar = fc.constantFrom(...Object.values(VALUES).flat());
  const values = fc.array(scalar, { maxLength: 1 });
  const condition = fc.oneof(
    fc.record({ field: key, in: values }),
    fc.record({ field: key, notIn: values }),
    fc.constant({ stepHas: "reasoning" }),
    fc.record({ noStepWith: key }),
  );
  const scope = fc.constantFrom(...SCOPES);
  const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, arbitrary);
  const field = fc
    .record({
      scope,
      key,
      type: fc.constantFrom(...FIELD_TYPES),
      optional: sometimes(fc.boolean()),
      compared: sometimes(fc.boolean()),
      derive: sometimes(fc.constantFrom("attempts", "ranges")),
      appliesWhen: sometimes(fc.array(condition, { maxLength: 1 })),
      note: sometimes(fc.constant("Why?")),
    })
    .map(({ note, ...rest }) => ({
      ...rest,
      label: "Name",
      question: "Question?",
      options: VALUES[rest.type]?.map((value) => ({ value, label: String(value), definition: "", note })),
    }));
  const contradiction = fc.record({
    scope,
    when: fc.array(condition, { minLength: 1, maxLength: 1 }),
    explainOn: fc.array(key, { minLength: 1, maxLength: 1 }),
    message: fc.constant("No."),
  });

  /** Keeps each part that the checks let in, so the rubrics go as far as the checks allow. */
  const accepted = fc
    .tuple(
      fc.constantFrom([], presets.ternary.fields, presets["first-error"].fields),
      fc.array(field, { minLength: 10, maxLength: 60, size: "max" }),
      fc.array(contradiction, { maxLength: 20, size: "max" }),
    )
    .map(([start, fields, contradictions]) => {
      const rubric = { name: "any", description: "", fields: [...start], contradictions: [] };
      for (const [list, parts] of [
        [rubric.fields, fields],
        [rubric.contradictions, contradictions],
      ]) {
        for (const part of parts) if (list.push(part) && checkRubric(rubric).length > 0) list.pop();
      }
      return rubric;
    })
    .filter((rubric) => checkRubric(rubric).length === 0);

  function marksFor(sheet, pick) {
    const steps = [...sheet.reasoned.keys()];
    const typed = {
      count: [0, 3],
      text: ["x", "y"],
      agent: ["A", "B"],
      step: steps,
      ranges: [[], ...steps.map((step) => [[0, step]])],
    };
    return Object.fromEntries(
      allQuestions(sheet).map(({ path, field }) => {
        const offered = typed[field.type] ?? optionsOf(field, sheet.subgoals).map(({ value }) => value);
        return [path, { value: offered[pick.next().value % offered.length] ?? null, note: "Because." }];
      }),
    );
  }

  test("can be completed, and then resolves, compares and tallies", () => {
    const propagation = fc.constantFrom("propagate", "first-error", "none");
    const subgoals = ["s1", "s2"].map((id) => ({ id, text: id, after: [] }));
    const picks = fc.infiniteStream(fc.nat(59));
    const property = fc.property(
      accepted,
      propagation,
      fc.array(fc.boolean(), { maxLength: 4 }),
      picks,
      (rubric, propagation, reasoned, pick) => {
        const sheet = { rubric, propagation, subgoals, reasoned };
        const [first, second] = [0, 1].map(() => resolve(sheet, marksFor(sheet, pick)));
        expect(findGaps(sheet, first)).toEqual([]);
        expect(resolve(sheet, toMarks(first.cells)).cells).toEqual(first.cells);
        expect(passesGate(tally(compare(sheet, first.cells, first.cells, { tolerance: 0 })), 0)).toBe(true);

        const { steps, task } = tally(compare(sheet, first.cells, second.cells, { tolerance: 0 }));
        const ledger = new AgreementLedger([{ id: "r", rubric }]);
        const [annotator, reviewer] = [first, second].map(({ cells }, id) => ({
          userId: `${id}`,
          cells,
          goalCells: cells,
        }));
        ledger.add({ rubricId: "r", goal: { id: "g", subgoals }, goalVersionId: "v", annotator, reviewer });
        const counted = ledger.fields.reduce((sum, pairs) => sum + pairs.summarize().all.n, 0);
        expect(counted).toBe(steps.compared + task.compared);
        expect(changesBetween(rubric, JSON.parse(JSON.stringify(rubric)))).toEqual([]);
      },
    );
    fc.assert(property, { seed: 5, numRuns: 100 });
  });
});
