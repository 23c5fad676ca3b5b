import type { QualityItem } from "@/lib/contracts/quality";
import type { Queue } from "@/lib/domain/quality/facts";
import type { AgreementReport } from "@/lib/domain/quality/schema";
import type { FirstErrorAspect, GoldUnit, PersonMeasure, Subject } from "@/lib/domain/quality/selection";
import { count, number } from "@/lib/domain/wording";
import { duration, periodName, QUEUE_NAMES } from "./format";
import { FIRST_ERROR, GOLD, MEASURES } from "./measures";
import type { Values } from "./requests";

interface Wording {
  /** The list's totals in words. */
  sum(total: number, n: number): string;
  /** What one task adds, where its answers do not say so themselves. */
  item?(item: QualityItem): string;
  /** What the list holds unless all are asked for. Absent where that is all. */
  only?: string;
  /** Whose each of the values is, where they are not the people's. */
  sides?: string[];
}

const outOf = (verb: string, noun: string) => (total: number, n: number) =>
  `${number(total)} of ${count(n, noun)} ${verb}`;
const perStep = (ms: number, steps: number): string => `${duration(ms)} over ${count(steps, "step")}`;
const lean = (total: number): string =>
  `${count(Math.abs(total), "label")} more ${total < 0 ? "below" : "above"}`;
const answers: Wording = {
  sum: outOf("differ", "answer"),
  item: ({ total, n }) => `${number(total)} of ${number(n)}`,
  only: "Differences",
};

const LISTS: Record<Subject, Wording> = {
  answers,
  disagreement: answers,
  firstError: { sum: outOf("differ", "comparison"), only: "Differences" },
  leniency: {
    sum: (total, n) => `${lean(total)} a partner's than the other way, of ${number(n)}`,
    item: ({ total }) => (total === 0 ? "Even" : lean(total)),
    only: "Uneven",
  },
  time: { sum: perStep, item: ({ total, n }) => perStep(total, n) },
  bulk: { ...answers, sum: outOf("set in bulk", "answer"), only: "With bulk keys" },
  quick: {
    sum: outOf("too quick", "submission"),
    item: ({ pass }) => perStep(pass!.ms, pass!.steps),
    only: "Too quick",
  },
  approval: {
    sum: outOf("sent back", "task"),
    item: ({ total }) => (total ? "Sent back" : "Approved"),
    only: "Sent back",
  },
  rework: {
    sum: (total, n) => `${count(total, "round")} over ${count(n, "task")}`,
    item: ({ total }) => count(total, "round"),
    only: "Reworked",
  },
  concession: { ...answers, sum: outOf("conceded", "difference"), only: "Conceded" },
  audit: {
    sum: outOf("disagreed", "audit"),
    item: ({ total }) => (total ? "Disagreed" : "Agreed"),
    only: "Disagreed",
    sides: ["Gold", "Auditor"],
  },
  gold: {
    sum: (total, n) => `${number(total)} of ${number(n)} corrected`,
    item: ({ total }) => (total ? "Corrected" : "Upheld"),
    only: "Corrected",
    sides: ["Before the audit", "Gold now"],
  },
  gate: {
    sum: outOf("sent back", "task"),
    item: ({ total }) => (total ? "Sent back" : "Passed"),
    only: "Sent back",
  },
  wait: { sum: (_, n) => count(n, "task"), item: ({ total }) => `Waited ${duration(total)}` },
  approved: { sum: (_, n) => count(n, "task") },
  queue: {
    sum: (_, n) => `${count(n, "task")}, the longest waiting first`,
    item: ({ total }) => duration(total),
  },
};

export function wordingOf(list: Values): Wording | undefined {
  if (list.first !== undefined)
    return { ...answers, sum: outOf("are like this", "answer"), only: "These answers" };
  return Object.entries(LISTS).find(([subject]) => subject === list.of)?.[1];
}

function subjectOf(list: Values, report?: AgreementReport): string | undefined {
  const queue = QUEUE_NAMES[list.queue as Queue]?.toLowerCase();
  switch (list.of) {
    case "answers":
      return report?.fields.find(({ id }) => id === list.field)?.label;
    case "firstError":
      return FIRST_ERROR[list.aspect as FirstErrorAspect];
    case "gold":
      return `${GOLD[list.unit as GoldUnit]} in audited gold`;
    case "gate":
      return list.threshold ? `The gate at ${list.threshold}%` : "Sent back by the gate";
    case "wait":
      return `The wait for ${queue}`;
    case "queue":
      return `Waiting for ${queue}`;
    case "approved":
      return "Approved tasks";
    default:
      return MEASURES[list.of as PersonMeasure]?.label;
  }
}

export function titleOf(
  list: Values,
  report: AgreementReport | undefined,
  nameOf: (id: string) => string,
): string {
  const { who, partner, since, until, first, second, tolerance = "0" } = list;
  const values = report?.detail && report.detail.field === list.field ? report.detail.values : null;
  return [
    subjectOf(list, report) ?? "Behind the figure",
    who && [who, partner].flatMap((id) => (id ? nameOf(id) : [])).join(" and "),
    values && first && `${values[Number(first)]} ${list.either ? "or" : "against"} ${values[Number(second)]}`,
    since && until && periodName({ since, until }),
    list.inherited === "false" && "without inherited",
    tolerance !== "0" && `scales within ${tolerance}`,
    list.concessions === "false" && "with no concessions",
  ]
    .filter(Boolean)
    .join(" · ");
}
