import type { Tested } from "./alarms";
import { gapOf, type Team } from "./people-report";
import { type Finding, reason } from "./schema";
import { evidenceFor, percent } from "./wording";

type Alarm = Team["alarms"][number];

const points = (share: number): string => String(Math.round(share * 100)).replace("-", "−");
const leansUp = ({ contrast }: Alarm): boolean => contrast!.own > 0;

interface Wording {
  title(alarm: Alarm): string;
  /** `share` is the person's own figure. */
  says(share: string): string;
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
    says: (share) => `Their step labels lean by ${share} against their partners'`,
    peers: PARTNERS,
    advice: "Agree with them on where a step stops being correct.",
  },
};

function describe(alarm: Alarm): string {
  const { person, measure, contrast } = alarm;
  const { says, peers } = WORDING[measure as Tested];
  const figure = person.figures[measure];
  const format = measure === "leniency" ? points : percent;
  const share = measure === "leniency" ? `${points(figure.value!)} points` : percent(figure.value!);
  const own = `${says(share)} ${evidenceFor(figure, format)}.`;
  if (!contrast) return own;
  const { value, low, high } = gapOf(contrast);
  const [least, most] = [low!, high!]
    .map(Math.abs)
    .sort((a, b) => a - b)
    .map(points);
  return `${own} That is ${points(Math.abs(value!))} points ${value! > 0 ? "above" : "below"} ${peers} (${least} to ${most}).`;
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
