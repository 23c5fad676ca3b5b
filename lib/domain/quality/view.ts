import { isAuditPair, type PairFacts, pairTime, ROW, type TaskFacts } from "./facts";
import { type FieldIndex, indexFields, type RubricVersion } from "./fields";
import { type Span, spanOf, within } from "./periods";
import type { QualityFilter } from "./selection";
import { eachGoal, type Work } from "./work";

/** The facts that one request covers. Tasks are filtered here; time and person apply to each thing counted. */
export interface View {
  /** The tasks of each goal, in the order of the queue. */
  goals: TaskFacts[][];
  versions: RubricVersion[];
  fields: FieldIndex;
  span: Span;
  person?: string;
  rubric?: number;
  mostSubgoals: number;
  /** What the filters can choose from. */
  policies: Set<string>;
  people: Set<string>;
}

export function* openView(
  goals: readonly TaskFacts[][],
  versions: RubricVersion[],
  { from, to, person, policy, rubric }: QualityFilter,
  hidden: ReadonlySet<string> = new Set(),
): Work<View> {
  const view: View = {
    goals: [],
    versions,
    fields: indexFields(versions),
    span: spanOf(from, to),
    person,
    rubric,
    mostSubgoals: 0,
    policies: new Set(),
    people: new Set(),
  };
  const admit = (task: TaskFacts): boolean => {
    if (hidden.size > 0 && hidden.has(task.id)) return false;
    if (task.policy !== null) view.policies.add(task.policy);
    for (const { user } of task.passes) view.people.add(user);
    if ((policy && task.policy !== policy) || (rubric && task.rubric !== rubric)) return false;
    if (task.pairs.length > 0) view.mostSubgoals = Math.max(view.mostSubgoals, task.subgoals);
    return true;
  };
  yield* eachGoal(goals, (tasks) => {
    const kept = tasks.filter(admit);
    if (kept.length > 0) view.goals.push(kept);
  });
  return view;
}

/** Whether something that happened on a task at this time counts. */
export const counts = ({ span, person }: View, task: TaskFacts, at: number): boolean =>
  within(span, at) && (!person || task.passes.some(({ user }) => user === person));

/** Whether a pair counts toward agreement. */
export function pairCounts({ span, person }: View, task: TaskFacts, pair: PairFacts): boolean {
  if (isAuditPair(task, pair) || !within(span, pairTime(task, pair))) return false;
  return !person || task.passes[pair.first]!.user === person || task.passes[pair.second]!.user === person;
}

/** `field` is a place in the view's fields. The answers were given `times`, of which `inherited` were not marked. */
export type AnswerVisitor = (
  task: TaskFacts,
  pair: PairFacts,
  field: number,
  first: number,
  second: number,
  times: number,
  inherited: number,
) => void;

/** Every pair of answers on one goal that counts. A goal cell counts once for each two people and version of the goal. */
export function eachAnswer(view: View, tasks: TaskFacts[], visit: AnswerVisitor): void {
  let judged: Map<string, Set<number>> | undefined;
  for (const task of tasks) {
    const places = view.fields.places.get(task.rubric)!;
    for (const pair of task.pairs) {
      if (!pairCounts(view, task, pair)) continue;
      visitRows(task, pair, pair.table, places, visit);
      if (!pair.goalTable) continue;
      const people = [task.passes[pair.first]!.user, task.passes[pair.second]!.user].sort();
      const occasion = `${task.goalVersion} ${people.join(" ")}`;
      const seen = (judged ??= new Map()).get(occasion) ?? new Set<number>();
      judged.set(occasion, seen);
      visitRows(task, pair, pair.goalTable, places, visit, seen);
    }
  }
}

function visitRows(
  task: TaskFacts,
  pair: PairFacts,
  table: number[],
  places: number[],
  visit: AnswerVisitor,
  seen?: Set<number>,
): void {
  for (let at = 0; at < table.length; at += ROW) {
    const field = places[table[at]!]!;
    if (seen?.has(field)) continue;
    seen?.add(field);
    visit(task, pair, field, table[at + 1]!, table[at + 2]!, table[at + 3]!, table[at + 4]!);
  }
}
