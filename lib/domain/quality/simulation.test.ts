import { describe, expect, test } from "vitest";
import { seededRandom } from "../random";
import { agreementReport } from "./agreement-report";
import { anyOf, reportOn, simulateGoals, viewOf } from "./fixtures/projects";
import { careful, careless, conceding } from "./fixtures/team";
import { peopleReport } from "./people-report";
import { finish } from "./work";

const annotators = [careful("a1", 0.04), careful("a2"), careful("a3", 0.06), careful("a4")];
const reviewers = [careful("r1"), careful("r2")];
const reviewing =
  (first, second, audited = 0.2) =>
  (_, random) => ({
    annotators: [anyOf(first, random)],
    reviewer: anyOf(second, random),
    auditor: random() < audited ? careful("auditor") : undefined,
  });

test("the page's intervals hold the truth in 92 to 98% of 1,000 projects", () => {
  const random = seededRandom(1);
  const population = simulateGoals(8000, reviewing(annotators.slice(0, 2), reviewers.slice(0, 1), 0), random);
  function figuresOf(goals) {
    const view = viewOf(goals);
    const { fields, firstError, detail } = finish(agreementReport(view));
    const [{ all, withoutInherited }, result] = fields;
    const { figures } = finish(peopleReport(view)).people.find(({ id }) => id === "a1");
    return {
      percent: all.percent,
      alpha: all.krippendorffAlpha,
      kappa: all.cohenKappa,
      ac1: all.gwetAc1,
      withoutInherited: withoutInherited.percent,
      result: result.all.percent,
      firstError: firstError.same,
      pair: detail.pairs.find(({ who }) => who === "a1").agreement,
      confusion: detail.matrix[0][2].share,
      approval: figures.approval,
      leniency: figures.leniency,
      time: figures.time,
    };
  }
  const truth = figuresOf(population);
  const projects = Array.from({ length: 1000 }, () =>
    figuresOf(Array.from({ length: 40 }, () => anyOf(population, random))),
  );
  for (const [name, { value }] of Object.entries(truth)) {
    const covered = projects.filter(
      ({ [name]: { low, high } }) => low !== null && low <= value && value <= high,
    );
    expect.soft(covered.length, name).toBeGreaterThanOrEqual(920);
    expect.soft(covered.length, name).toBeLessThanOrEqual(980);
  }
});

describe("over many teams", () => {
  /** The share of teams in which a finding names each of `wanted`, and in which one names any other person or field. */
  function rates(staff, goals, teams, wanted = []) {
    const random = seededRandom(goals);
    const named = Array.from({ length: teams }, () =>
      reportOn(viewOf(simulateGoals(goals, staff, random)))
        .findings.filter(({ kind }) => wanted.length === 0 || kind !== "gold")
        .map(({ subject }) => subject),
    );
    const share = (holds) => named.filter(holds).length / teams;
    return {
      found: wanted.map((id) => share((subjects) => subjects.includes(id))),
      wronged: share((subjects) => subjects.some((id) => !wanted.includes(id))),
    };
  }
  const unhurried = { ...careless("careless"), msAStep: 9000 };

  test("an all-good team seldom raises an alarm, however many people it has", () => {
    expect(rates(reviewing(annotators, reviewers), 40, 150).wronged).toBeLessThanOrEqual(0.03);
    const many = Array.from({ length: 12 }, (_, n) => careful(`a${n}`, 0.04 + n / 500));
    expect(rates(reviewing(many, reviewers), 80, 40).wronged).toBeLessThanOrEqual(0.05);
  });

  test("the careless annotator and the conceding reviewer are found, on their labels alone", () => {
    const staff = reviewing([...annotators.slice(1), unhurried], [reviewers[0], conceding("lax")]);
    const { found, wronged } = rates(staff, 60, 60, ["careless", "lax"]);
    expect(Math.min(...found)).toBeGreaterThanOrEqual(0.9);
    expect(wronged).toBeLessThanOrEqual(0.05);
  });

  test("a good reviewer who gets most of the careless work is not blamed for it", () => {
    const staff = (_, random) => {
      const annotator = anyOf([...annotators.slice(1), unhurried], random);
      return {
        annotators: [annotator],
        reviewer: reviewers[Number(random() > (annotator === unhurried ? 0.9 : 0.2))],
      };
    };
    const { found, wronged } = rates(staff, 100, 25, ["careless"]);
    expect(found[0]).toBeGreaterThanOrEqual(0.9);
    expect(wronged).toBeLessThanOrEqual(0.05);
  });

  test("of three who overlap, the lenient one does not make the others harsh", () => {
    const trio = [annotators[0], annotators[1], { ...careful("lenient"), lenient: 0.5 }];
    expect(rates(() => ({ annotators: trio }), 40, 25, ["lenient"])).toEqual({ found: [1], wronged: 0 });
  });

  test("a team's only reviewer is still found to concede everything", () => {
    expect(rates(reviewing(annotators, [conceding("lax")]), 80, 15, ["lax"])).toEqual({
      found: [1],
      wronged: 0,
    });
  });

  test("two people alone cannot be told apart, so neither is named", () => {
    const { findings, people } = reportOn(
      viewOf(simulateGoals(80, reviewing([unhurried], [reviewers[0]], 0), seededRandom(1))),
    );
    expect(findings.filter(({ kind }) => kind === "person")).toEqual([]);
    expect(people.map(({ excess }) => excess.value)).toEqual([null, null]);
  });
});
