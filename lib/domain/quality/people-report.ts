import { ClusterSums } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";
import { studentT95 } from "../agreement/student-t";
import { PASS_ROLES, type PassRole } from "../project/roles";
import { type Alarm, type Evidence, findAlarms, isTested, RULES } from "./alarms";
import { type Emit, MEASURES } from "./measures";
import { type Contrast, Peers, Readings } from "./peers";
import { within } from "./periods";
import type { PersonReport } from "./schema";
import { PERSON_MEASURES, type PersonMeasure } from "./selection";
import type { View } from "./view";
import { eachGoal, type Work } from "./work";

function figureOf(measure: PersonMeasure, sums: ClusterSums): Figure {
  const noneBecause = MEASURES[measure].none;
  if (measure === "leniency") return sums.mean({ noneBecause, within: [-1, 1] });
  if (measure === "time" || measure === "rework") return sums.mean({ noneBecause, positive: true });
  return sums.share(noneBecause);
}

/** A person's rate less their peers', with its 95% interval. */
export function gapOf(contrast: Contrast | null): Figure {
  const missing = { low: null, high: null };
  if (!contrast) {
    const reason =
      "Their partners have hardly worked with anyone else, so a difference could be either side's.";
    return { value: null, ...missing, reason, n: 0, clusters: 0 };
  }
  const { own, peers, error, degrees, n, clusters } = contrast;
  const [value, margin] = [own - peers, studentT95(degrees) * error];
  if (degrees < 0.5)
    return { value, ...missing, reason: "An interval needs at least two goals on each side.", n, clusters };
  return { value, low: Math.max(-1, value - margin), high: Math.min(1, value + margin), n, clusters };
}

export interface Team {
  /** Everyone who has worked in the span, whoever the view is filtered by: a person is judged beside the rest. */
  people: PersonReport[];
  alarms: (Omit<Alarm, "person"> & { person: PersonReport })[];
}

export function* peopleReport(view: View): Work<Team> {
  const ids = [...view.people];
  const numbers = new Map(ids.map((id, number) => [id, number]));
  const none = (): Uint8Array => new Uint8Array(ids.length);
  const worked: Record<PassRole, Uint8Array> = { annotator: none(), reviewer: none(), auditor: none() };
  const evidence = {} as Record<PersonMeasure, Evidence>;

  let goal = 0;
  const readers = PERSON_MEASURES.map((measure) => {
    const { sums, readings } = (evidence[measure] = {
      sums: ids.map(() => new ClusterSums()),
      readings: new Readings(ids.length),
    });
    const tested = isTested(measure);
    const emit: Emit = ({ user, role }, partner, at, total, n) => {
      if (n === 0 || !within(view.span, at)) return;
      const person = numbers.get(user)!;
      worked[role][person] = 1;
      sums[person]!.add(goal, total, n);
      if (tested) readings.add(goal, person, partner ? numbers.get(partner.user)! : ids.length, total, n);
    };
    return { read: MEASURES[measure].read, emit };
  });
  yield* eachGoal(view.goals, (tasks, index) => {
    goal = index;
    for (const { read, emit } of readers) for (const task of tasks) read(task, emit);
  });

  const alarms = yield* findAlarms(evidence);
  const peers = new Peers(evidence.disagreement.readings);
  const people: PersonReport[] = [];
  for (const [person, id] of ids.entries()) {
    const figures = PERSON_MEASURES.map((measure) => [
      measure,
      figureOf(measure, evidence[measure].sums[person]!),
    ]);
    people.push({
      id,
      roles: PASS_ROLES.filter((role) => worked[role][person]),
      figures: Object.fromEntries(figures) as PersonReport["figures"],
      excess: gapOf(peers.contrast(person, RULES.disagreement.jump)),
      flagged: alarms.filter((alarm) => alarm.person === person).map(({ measure }) => measure),
    });
    yield;
  }
  return {
    people: people.filter((person) => person.roles.length > 0),
    alarms: alarms.map((alarm) => ({ ...alarm, person: people[alarm.person]! })),
  };
}
