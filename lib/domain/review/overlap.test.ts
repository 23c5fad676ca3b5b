import fc from "fast-check";
import { expect, test } from "vitest";
import { resolve } from "../cells/resolve";
import { ternary } from "../rubric/presets/ternary";
import { applyRulings } from "./adjudicate";
import { disputed } from "./compare";
import { compareAll } from "./overlap";

const STEPS = 5;
const label = fc.constantFrom(1, 0, -1);
const pass = fc.array(fc.option(label, { freq: 3 }), { minLength: STEPS, maxLength: STEPS });

test("exactly what any two differ on is disputed, and rulings on that change nothing that all agreed on", () => {
  fc.assert(
    fc.property(
      fc.array(pass, { minLength: 2, maxLength: 5 }),
      fc.constantFrom("propagate", "none"),
      label,
      (passes, propagation, ruling) => {
        const sheet = { rubric: ternary, propagation, subgoals: [], reasoned: Array(STEPS).fill(true) };
        const answers = passes.map((labels) => {
          const marks = { "run.result": { value: 1 } };
          labels.forEach((value, step) => (marks[`steps.${step}.label`] = { value }));
          // What is left blank and inherits nothing is marked correct.
          for (let step = 0; step < STEPS; step++)
            if (!resolve(sheet, marks).cells[`steps.${step}.label`])
              marks[`steps.${step}.label`] = { value: 1 };
          return resolve(sheet, marks).cells;
        });
        const paths = Object.keys(answers[0]);
        const split = paths.filter((path) => new Set(answers.map((cells) => cells[path].value)).size > 1);
        const rows = compareAll(sheet, answers, { tolerance: 0 });
        expect(disputed(rows).map(({ path }) => path)).toEqual(split);
        for (const { votes } of disputed(rows))
          expect(votes.reduce((sum, { count }) => sum + count, 0)).toBe(answers.length);

        const { cells, gaps } = applyRulings(
          sheet,
          rows,
          split.map((path) => ({ path, value: ruling })),
        );
        expect(gaps).toEqual([]);
        expect(paths.map((path) => cells[path].value)).toEqual(
          paths.map((path) => (split.includes(path) ? ruling : answers[0][path].value)),
        );
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
