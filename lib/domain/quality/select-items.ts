import { agreeOnFirstError } from "./agreement-report";
import { type PairFacts, pairTime, passOf, type TaskFacts } from "./facts";
import { wouldSendBack } from "./gate-report";
import { changedBy } from "./gold-report";
import { MEASURES } from "./measures";
import { spanOf, within } from "./periods";
import type { Selection } from "./selection";
import { counts, eachAnswer, type View } from "./view";
import { eachGoal, type Work } from "./work";

/** What one task adds to a figure: `total` over `n`. For agreement, approval and audits, the total is the misses. */
export interface Item {
  task: TaskFacts;
  /** The person measured, then their partner; or a pair in its own order. */
  people: string[];
  at: number;
  total: number;
  n: number;
  pass?: { ms: number; steps: number };
}

type Add = (item: Item) => void;

const peopleOf = ({ passes }: TaskFacts, { first, second }: PairFacts): string[] => [
  passes[first]!.user,
  passes[second]!.user,
];
const everyone = ({ passes }: TaskFacts): string[] => passes.map(({ user }) => user);

/** Whether two answers are in the chosen cell of the matrix or, with none chosen, differ. */
export function isPicked({ first, second, either }: Selection, one: number, other: number): boolean {
  if (first === undefined || second === undefined) return one !== other;
  return (one === first && other === second) || (either === true && one === second && other === first);
}

function answers(view: View, selection: Selection, tasks: TaskFacts[], add: Add): void {
  const { who, partner } = selection;
  const place = view.fields.all.findIndex(({ id }) => id === selection.field);
  const without = selection.without?.split(",") ?? [];
  const items = new Map<PairFacts, Item>();
  eachAnswer(view, tasks, (task, pair, field, first, second, all, inherited) => {
    if (field !== place) return;
    const item = items.get(pair) ?? {
      task,
      people: peopleOf(task, pair),
      at: pairTime(task, pair),
      total: 0,
      n: 0,
    };
    const times = selection.inherited === false ? all - inherited : all;
    item.n += times;
    if (isPicked(selection, first, second)) item.total += times;
    items.set(pair, item);
  });
  for (const item of items.values()) {
    const has = (id: string): boolean => item.people.includes(id);
    if ((!who || has(who)) && (!partner || has(partner)) && !without.some(has)) add(item);
  }
}

function ofTask(view: View, selection: Selection, task: TaskFacts, add: Add): void {
  const { of, aspect = "same", unit = "tasks", threshold, tolerance = 0, concessions = true } = selection;
  const once = (at: number | undefined, total: number, people = everyone(task)): void => {
    if (at !== undefined && counts(view, task, at)) add({ task, people, at, total, n: 1 });
  };
  if (of === "firstError") {
    for (const pair of task.pairs) {
      const agrees = agreeOnFirstError(view, task, pair, aspect);
      if (agrees !== null) once(pairTime(task, pair), Number(!agrees), peopleOf(task, pair));
    }
  } else if (of === "gold") {
    const changed = changedBy(view, task, unit);
    if (changed) add({ task, people: everyone(task), at: task.audit!.at, total: changed[0], n: changed[1] });
  } else if (of === "gate") {
    const { review } = task;
    if (!review) return;
    const back =
      threshold === undefined
        ? !review.approved
        : wouldSendBack(review, { threshold, tolerance, concessions });
    once(review.at, Number(back), [passOf(task, "annotator")!.user, passOf(task, "reviewer")!.user]);
  } else if (of === "wait") {
    const wait = selection.queue && task.waits[selection.queue];
    if (wait) once(...wait);
  } else if (of === "approved") {
    once(task.approvedAt, 1);
  } else if (of !== "answers" && of !== "queue") {
    MEASURES[of].read(task, (person, partner, at, total, n) => {
      if (person.user !== selection.who || !within(view.span, at)) return;
      const people = partner ? [person.user, partner.user] : [person.user];
      const pass = of === "quick" ? { ms: person.ms!, steps: person.read } : undefined;
      add({ task, people, at, total: of === "approval" || of === "audit" ? n - total : total, n, pass });
    });
  }
}

/** Everything that the selected figure counted, the latest first. */
export function* selectItems(view: View, selection: Selection): Work<Item[]> {
  const items: Item[] = [];
  const period = spanOf(selection.since, selection.until);
  const add: Add = (item) => item.n > 0 && within(period, item.at) && items.push(item);
  yield* eachGoal(view.goals, (tasks) => {
    if (selection.of === "answers") answers(view, selection, tasks, add);
    else for (const task of tasks) ofTask(view, selection, task, add);
  });
  return items.sort((a, b) => b.at - a.at || b.task.seq - a.task.seq);
}
