import type { Figure } from "../agreement/estimate";
import type { Tested } from "./alarms";
import { gapOf, type Team } from "./people-report";
import { type Finding, reason } from "./schema";
import { evidenceFor, percent } from "./wording";

type Alarm = Team["alarms"][number];

const points = (share: number): string => String(Math.round(share * 100));
const leansUp = ({ contrast }: Alarm): boolean => contrast!.own > 0;

interface Wording {
  title(alarm: Alarm): string;
  /** `share` is the person's own figure. */
  says(share: string, alarm: Alarm): string;
  peers: string;
  advice: string;
}

const REVIEWERS = "other reviewers of the same annotators";
const PARTNERS = "others who had the same partners";

const WORDING: Record<Tested, Wording> = {
  disagreement: {
    title: () => "disagrees with others far more than their peers do",
    says: (share) => `They differ from their partners on ${share} of answers`,
    peers: PARTNERS,
    advice: "Go through some of the differences with them, and check the gold that rests on their work.",
  },
  quick: {
    title: () => "submits passes too quickly to have read them",
    says: (share) => `${share} of their passes were too quick to have been read`,
    peers: "the rest of the team",
    advice: "Open a few of those passes, and ask how they work.",
  },
  concession: {
    title: () => "concedes nearly every difference",
    says: (share) => `They gave way on ${share} of the answers that differed`,
    peers: REVIEWERS,
    advice: "What they approve has in effect been labelled once. Talk to them, or turn concessions off.",
  },
  audit: {
    title: () => "approves work that fails its audit",
    says: (share) => `Audits agreed with ${share} of their approvals`,
    peers: REVIEWERS,
    advice: "Check their other approvals, starting with those in which they conceded.",
  },
  leniency: {
    title: (alarm) => `labels steps more ${leansUp(alarm) ? "leniently" : "harshly"} than the rest`,
    says: (share, alarm) =>
      `On balance they put ${share} of steps ${leansUp(alarm) ? "higher" : "lower"} than their partners do`,
    peers: PARTNERS,
    advice: "Agree with them on where a step stops being correct.",
  },
};

/** A figure below 0, turned round for a sentence that says which way it goes. */
function sizeOf(figure: Figure): Figure {
  const { value, low, high } = figure;
  return value! < 0 ? { ...figure, value: -value!, low: high && -high, high: low && -low } : figure;
}

function describe(alarm: Alarm): string {
  const { person, measure, contrast } = alarm;
  const { says, peers } = WORDING[measure as Tested];
  const figure = sizeOf(person.figures[measure]);
  const own = `${says(percent(figure.value!), alarm)} ${evidenceFor(figure)}.`;
  if (!contrast) return own;
  const { value, low, high } = sizeOf(gapOf(contrast));
  const side = contrast.own > contrast.peers ? "above" : "below";
  return `${own} That is ${points(value!)} points ${side} ${peers} (${points(low!)} to ${points(high!)}).`;
}

/** One finding a person, in the order of their names. */
export function personFindings({ alarms }: Team, nameOf: (id: string) => string): Finding[] {
  return [...new Set(alarms.map(({ person }) => person))]
    .map((person): Finding => {
      const own = alarms.filter((alarm) => alarm.person === person);
      const { title, advice } = WORDING[own[0]!.measure as Tested];
      return {
        kind: "person",
        subject: person.id,
        title: `${nameOf(person.id)} ${title(own[0]!)}`,
        reasons: own.map((alarm) => reason(describe(alarm), { of: alarm.measure, who: person.id })),
        advice,
      };
    })
    .sort((a, b) => a.title.localeCompare(b.title, "en"));
}
