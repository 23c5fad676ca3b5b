import type { ClusterSums } from "../agreement/clustered";
import { studentT95, studentTail } from "../agreement/student-t";
import { sumOf } from "../sums";
import { type Contrast, Peers, type Readings, type Standing } from "./peers";
import type { PersonMeasure } from "./selection";
import type { Work } from "./work";

/** The most that chance alone may single out anyone in a team, shared out over every test of every person. */
export const FALSE_ALARM_CHANCE = 0.025;

/** An honest reviewer is the one in the wrong about half of the time. */
const CONCEDES = { mostly: 2 / 3, beyondPeers: 0.75, nearlyAll: 0.9 };

export interface Alarm {
  person: number;
  measure: PersonMeasure;
  /** Null where the person's own rate is enough. */
  contrast: Contrast | null;
}

export interface Evidence {
  readings: Readings;
  /** By person. */
  sums: ClusterSums[];
}

interface Rule {
  /** See `Peers.contrast`. */
  jump: number;
  /** Whether the gap, were it real, would be worth a lead's time. With enough data any gap is significant. */
  matters(standing: Standing): boolean;
}

export const RULES = {
  disagreement: { jump: 0.25, matters: ({ own, peers }) => own - peers >= Math.max(0.04, peers / 2) },
  quick: { jump: 1, matters: ({ own, peers }) => own - peers >= 0.2 },
  concession: { jump: 1, matters: ({ own, peers }) => own >= CONCEDES.beyondPeers && own - peers >= 0.25 },
  audit: { jump: 1, matters: ({ own, peers }) => peers - own >= 0.2 },
  leniency: {
    jump: 0.25,
    matters: ({ own, peers }) => Math.abs(own) >= 0.08 && Math.sign(own) * (own - peers) >= 0.08,
  },
} satisfies Partial<Record<PersonMeasure, Rule>>;

export type Tested = keyof typeof RULES;
export const isTested = (measure: PersonMeasure): measure is Tested => measure in RULES;

/** Leniency is tested in both directions, and concessions with and without peers. */
const TESTS: Record<Tested, number> = { disagreement: 1, quick: 1, concession: 2, audit: 1, leniency: 2 };

/** With fewer, one hard goal could be all that there is to it. */
const FEWEST_DEGREES = 5;

const excludesZero = (gap: number, error: number, degrees: number): boolean =>
  Math.abs(gap) > studentT95(degrees) * error;

/** The gap must pass the test that allows for many comparisons, and the interval that the page shows must bear it out. */
function standsOut({ own, peers, error, degrees, pooled }: Contrast, chance: number): boolean {
  return (
    degrees >= FEWEST_DEGREES &&
    excludesZero(own - peers, error, degrees) &&
    Math.abs(own - peers) > studentTail(chance, pooled.degrees) * pooled.error
  );
}

function candidates(peers: Peers, people: number, rule: Rule): (Standing & { person: number })[] {
  return Array.from({ length: people }, (_, person) => person).flatMap((person) => {
    const standing = peers.standing(person);
    return standing && rule.matters(standing) ? { ...standing, person } : [];
  });
}

/** Beside a harsh person everyone else looks lenient, so the furthest out is set aside before the next is judged. */
function* leniencyAlarms(readings: Readings, chance: number): Work<Alarm[]> {
  const peers = new Peers(readings);
  const distance = ({ own, peers: others }: Standing): number => Math.abs(own) + Math.abs(own - others);
  const [furthest] = candidates(peers, readings.people, RULES.leniency).sort(
    (a, b) => distance(b) - distance(a),
  );
  if (!furthest) return [];
  const { person } = furthest;
  const contrast = peers.contrast(person, RULES.leniency.jump)!;
  const clear =
    standsOut(contrast, chance) && excludesZero(contrast.own, contrast.ownError, contrast.degrees);
  yield;
  const others = yield* leniencyAlarms(readings.without(person), chance);
  return clear ? [{ person, measure: "leniency", contrast }, ...others] : others;
}

/** Who stands out, and on what. */
export function* findAlarms(evidence: Record<Tested, Evidence>): Work<Alarm[]> {
  const measures = Object.keys(RULES) as Tested[];
  const measured = (measure: Tested): number =>
    evidence[measure].sums.filter((each) => each.share().n > 0).length;
  const tests = sumOf(measures, (measure) => TESTS[measure] * measured(measure));
  const chance = FALSE_ALARM_CHANCE / Math.max(1, tests);

  const alarms: Alarm[] = [];
  for (const measure of measures.filter((each) => each !== "leniency")) {
    const { readings } = evidence[measure];
    const peers = new Peers(readings);
    for (const { person } of candidates(peers, readings.people, RULES[measure])) {
      const contrast = peers.contrast(person, RULES[measure].jump)!;
      if (standsOut(contrast, chance)) alarms.push({ person, measure, contrast });
      yield;
    }
  }
  // A team's only reviewer has no peers, and a whole team may give way.
  evidence.concession.sums.forEach((sums, person) => {
    const { value, low } = sums.share(undefined, (degrees) => studentTail(chance, degrees));
    const known = alarms.some((alarm) => alarm.person === person && alarm.measure === "concession");
    if (!known && low !== null && low > CONCEDES.mostly && value! >= CONCEDES.nearlyAll)
      alarms.push({ person, measure: "concession", contrast: null });
  });
  return [...alarms, ...(yield* leniencyAlarms(evidence.leniency.readings, chance))];
}
