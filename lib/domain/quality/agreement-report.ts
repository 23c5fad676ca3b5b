import { ClusterSums } from "../agreement/clustered";
import type { AgreementSummary } from "../agreement/estimate";
import { PairTable } from "../agreement/pair-table";
import { isFree, isStepLabel, levelOf, withoutChance } from "../reports/field-scale";
import type { Field } from "../rubric/schema";
import { type PairFacts, pairTime, type TaskFacts } from "./facts";
import { mainField, type PooledField, titleOf, valuesOf } from "./fields";
import { periodsOver } from "./periods";
import type { AgreementReport } from "./schema";
import { FIRST_ERROR_ASPECTS, type FirstErrorAspect } from "./selection";
import { eachAnswer, pairCounts, type View } from "./view";
import { eachGoal, type Work } from "./work";

type Times = [earliest: number, latest: number];

const NO_PAIRS = "No answer has been given by two people yet.";

export const tableFor = (view: View, field: Field): PairTable =>
  new PairTable(valuesOf(field, view.mostSubgoals).length);

export function summaryOf(table: PairTable, field: Field): AgreementSummary {
  const summary = table.summarize(levelOf(field));
  return isFree(field) ? withoutChance(summary) : summary;
}

/** Whether two people agree on the first error in this respect; null where it does not arise. */
export function agreeOnFirstError(
  view: View,
  task: TaskFacts,
  pair: PairFacts,
  aspect: FirstErrorAspect,
): boolean | null {
  const [one, other] = [task.passes[pair.first]!.firstError, task.passes[pair.second]!.firstError];
  if (pair.labels === 0 || !pairCounts(view, task, pair)) return null;
  if (aspect === "same") return one === other;
  if (aspect === "whether") return (one === null) === (other === null);
  return one === null || other === null ? null : Math.abs(one - other) <= (aspect === "near" ? 1 : 0);
}

function* firstErrors(view: View): Work<NonNullable<AgreementReport["firstError"]>> {
  const sums = FIRST_ERROR_ASPECTS.map(() => new ClusterSums());
  yield* eachGoal(view.goals, (tasks, goal) => {
    for (const task of tasks) {
      for (const pair of task.pairs) {
        FIRST_ERROR_ASPECTS.forEach((aspect, index) => {
          const agrees = agreeOnFirstError(view, task, pair, aspect);
          if (agrees !== null) sums[index]!.add(goal, Number(agrees), 1);
        });
      }
    }
  });
  const [same, whether, where, near] = sums.map((each, index) =>
    each.share(index < 2 ? NO_PAIRS : "There is no run yet in which both people found an error."),
  );
  return { same: same!, whether: whether!, where: where!, near: near! };
}

/** The fields' figures, which are all that the overview needs. */
export function* fieldAgreement(
  view: View,
): Work<Pick<AgreementReport, "tasks" | "fields"> & { times: Times }> {
  const tables = view.fields.all.map(({ field }) => ({
    all: tableFor(view, field),
    marked: isStepLabel(field) ? tableFor(view, field) : null,
  }));
  let [paired, earliest, latest] = [0, Infinity, -Infinity];
  yield* eachGoal(view.goals, (tasks, goal) => {
    for (const task of tasks) {
      let counted = 0;
      for (const pair of task.pairs) {
        if (!pairCounts(view, task, pair)) continue;
        counted = 1;
        earliest = Math.min(earliest, pairTime(task, pair));
        latest = Math.max(latest, pairTime(task, pair));
      }
      paired += counted;
    }
    eachAnswer(view, tasks, (_, __, field, first, second, times, inherited) => {
      const { all, marked } = tables[field]!;
      all.add(goal, first, second, times);
      marked?.add(goal, first, second, times - inherited);
    });
  });

  const fields: AgreementReport["fields"] = [];
  for (const [index, pooled] of view.fields.all.entries()) {
    const { id, field, versions } = pooled;
    if (view.rubric && !versions.includes(view.rubric)) continue;
    const { all, marked } = tables[index]!;
    const summaries = {
      all: summaryOf(all, field),
      ...(marked && { withoutInherited: summaryOf(marked, field) }),
    };
    fields.push({ id, scope: field.scope, key: field.key, label: titleOf(pooled), ...summaries });
    yield;
  }
  return { tasks: paired, fields, times: [earliest, latest] };
}

function* detailOf(
  view: View,
  chosen: PooledField,
  withInherited: boolean,
  times: Times,
): Work<AgreementReport["detail"]> {
  const place = view.fields.all.indexOf(chosen);
  const periods = periodsOver(...times, view.span);
  const trend = periods.list.map(() => new ClusterSums());
  const table = tableFor(view, chosen.field);
  const pairs = new Map<string, Map<string, ClusterSums>>();
  /** Two people are one pair whichever of them went first. */
  function sumsOf(who: string, partner: string): ClusterSums {
    const known = pairs.get(who)?.get(partner) ?? pairs.get(partner)?.get(who);
    if (known) return known;
    const sums = new ClusterSums();
    pairs.set(who, (pairs.get(who) ?? new Map<string, ClusterSums>()).set(partner, sums));
    return sums;
  }

  // A pair's answers come together, so its sums are looked up once.
  let current: { pair: PairFacts; period: ClusterSums; people: ClusterSums } | undefined;
  yield* eachGoal(view.goals, (tasks, goal) =>
    eachAnswer(view, tasks, (task, pair, field, first, second, all, inherited) => {
      const given = withInherited ? all : all - inherited;
      if (field !== place || given === 0) return;
      const agreed = first === second ? given : 0;
      table.add(goal, first, second, given);
      if (current?.pair !== pair) {
        const people = sumsOf(task.passes[pair.first]!.user, task.passes[pair.second]!.user);
        current = { pair, people, period: trend[periods.indexOf(pairTime(task, pair))]! };
      }
      current.period.add(goal, agreed, given);
      current.people.add(goal, agreed, given);
    }),
  );

  const values = valuesOf(chosen.field, view.mostSubgoals);
  const cellAt = (first: number, second: number) => ({
    count: table.count(first, second),
    share: table.cell(first, second).share(NO_PAIRS),
  });
  return {
    field: chosen.id,
    values,
    matrix: isFree(chosen.field)
      ? null
      : values.map((_, first) => values.map((__, second) => cellAt(first, second))),
    pairs: [...pairs].flatMap(([who, partners]) =>
      [...partners].map(([partner, sums]) => ({ who, partner, agreement: sums.share() })),
    ),
    trend: periods.list.map((period, index) => ({
      ...period,
      agreement: trend[index]!.share("Nothing was labelled twice in this period."),
    })),
    periodDays: periods.days,
  };
}

/** Where `field` names none of the view's fields, the detail is of the main one. */
export function* agreementReport(view: View, field?: string, withInherited = true): Work<AgreementReport> {
  const { tasks, fields, times } = yield* fieldAgreement(view);
  const listed = view.fields.all.filter(({ id }) => fields.some((each) => each.id === id));
  const chosen = listed.find(({ id }) => id === field) ?? mainField(listed);
  return {
    tasks,
    fields,
    firstError: listed.some((each) => isStepLabel(each.field)) ? yield* firstErrors(view) : null,
    detail: chosen ? yield* detailOf(view, chosen, withInherited, times) : null,
  };
}
