import type { Settings } from "../project/settings";
import { number } from "../wording";
import { fieldFindings } from "./field-findings";
import { type Backlog, flowReport } from "./flow-report";
import { gateReport } from "./gate-report";
import { goldReport } from "./gold-report";
import { peopleReport } from "./people-report";
import { personFindings } from "./person-findings";
import {
  type Finding,
  type FlowReport,
  type GateReport,
  type GoldReport,
  type PersonReport,
  reason,
} from "./schema";
import type { View } from "./view";
import { byName, evidenceFor, percent } from "./wording";
import type { Work } from "./work";

function goldFindings({ wrong: { cells } }: GoldReport, { auditPercent }: Settings): Finding[] {
  if (cells.low === null || cells.low <= auditPercent / 100) return [];
  const text = `Adjudication changed ${percent(cells.value!)} of the audited answers ${evidenceFor(cells)}, where the project allows ${auditPercent}%.`;
  return [
    {
      kind: "gold",
      subject: "gold",
      title: "The gold holds more errors than the project allows",
      reasons: [reason(text, { of: "gold", unit: "cells" })],
      advice:
        "Expect as many in the gold that was not audited. Tighten the gate, or audit more before a release.",
    },
  ];
}

const STALLS = [
  { queue: "awaiting_review", name: "Review", advice: "Add a reviewer, or ask annotators to pause." },
  { queue: "adjudication", name: "Adjudication", advice: "These wait for a lead, in the inbox." },
] as const;

function queueFindings({ queues }: Backlog, { overdueHours }: Settings): Finding[] {
  return STALLS.flatMap(({ queue, name, advice }): Finding[] => {
    const { depth = 0, overdue = 0 } = queues[queue] ?? {};
    if (overdue === 0) return [];
    const text = `${number(overdue)} of the ${number(depth)} waiting ${overdue === 1 ? "has" : "have"} been there for over ${overdueHours} hours.`;
    const reasons = [reason(text, { of: "queue", queue })];
    return [{ kind: "queue", subject: queue, title: `${name} is falling behind`, reasons, advice }];
  });
}

export interface TeamContext {
  settings: Settings;
  backlog: Backlog;
  now: number;
  nameOf(id: string): string;
}

export interface TeamReport {
  findings: Finding[];
  people: PersonReport[];
  gold: GoldReport;
  gate: GateReport;
  flow: FlowReport;
}

/** All of the page but its agreement figures. */
export function* teamReport(view: View, { settings, backlog, now, nameOf }: TeamContext): Work<TeamReport> {
  const team = yield* peopleReport(view);
  const unreliable = team.people
    .filter(({ flagged }) => flagged.some((measure) => measure !== "concession" && measure !== "audit"))
    .map(({ id }) => id);
  const gold = yield* goldReport(view);
  const shown = (id: string): boolean => !view.person || id === view.person;
  // One person's pairs say little about the rubric, the gold or the queues.
  const ofProject = view.person
    ? []
    : [
        ...(yield* fieldFindings(view, unreliable, settings.scaleTolerance)),
        ...goldFindings(gold, settings),
        ...queueFindings(backlog, settings),
      ];
  return {
    findings: [...personFindings(team, nameOf).filter(({ subject }) => shown(subject)), ...ofProject],
    // By name, since an order by any figure would rank people on differences that may be chance.
    people: team.people.filter(({ id }) => shown(id)).sort((a, b) => byName(nameOf(a.id), nameOf(b.id))),
    gold,
    gate: yield* gateReport(view, settings),
    flow: yield* flowReport(view, backlog, now),
  };
}
