import type { PassRole } from "../project/roles";

// What the quality page needs of one task, small enough to keep a large project's in memory.
// Times are in milliseconds. A change of shape needs a migration that marks every task stale.

/** One person's first blind submission. */
export interface PassFacts {
  user: string;
  role: PassRole;
  at: number;
  /** Active time, where it was measured. */
  ms: number | null;
  /** The steps that they had to read: all but those that only inherit a label. */
  read: number;
  /** The step answers that they gave themselves, and those of them set by a bulk key. */
  answers: number;
  bulk: number;
  firstError: number | null;
}

/** The width of a row in a pair's table. */
export const ROW = 5;

/** Two passes side by side. */
export interface PairFacts {
  /** Places in `passes`. */
  first: number;
  second: number;
  /**
   * Rows end to end: the field's place in the rubric, the two answers' positions on its scale,
   * how often they were given, and how many of those times either was inherited.
   */
  table: number[];
  /** The same for the goal cells, as first given on whichever run of the goal that was. */
  goalTable?: number[];
  /** Of the answers that both gave themselves, goal cells apart. */
  compared: number;
  differing: number;
  /** Of those: the step labels, and how many more of them the first put higher than lower. */
  labels: number;
  lean: number;
}

/** The threshold at which a comparison could never pass, as a goal, subgoal or run cell differs. */
export const NEVER = 10_001;

/** The reviewer's first verdict. */
export interface ReviewFacts {
  at: number;
  approved: boolean;
  /** Rounds of rework, once the review is over. */
  rounds: number | null;
  differing: number;
  conceded: number;
  /** By tolerance on scales: the lowest threshold that passes, in hundredths of a percent. */
  gate: number[];
  /** The same had nothing been conceded. */
  strictGate: number[];
}

export type Changed = [changed: number, of: number];

export interface AuditFacts {
  at: number;
  agreed: boolean;
  /** The audited gold was approved by the reviewer, and not by a lead. */
  ofReview: boolean;
  /** What adjudication changed; null while the task is out of gold. */
  changed: { cells: Changed; labels: Changed } | null;
  awaitsRuling: boolean;
}

export const QUEUES = ["queued", "awaiting_review", "rework", "adjudication", "audit"] as const;
export type Queue = (typeof QUEUES)[number];

export interface TaskFacts {
  id: string;
  seq: number;
  goal: string;
  goalVersion: string;
  subgoals: number;
  /** The rubric version's number. */
  rubric: number;
  policy: string | null;
  /** Annotators in the order of submitting, then the reviewer, then the auditor. */
  passes: PassFacts[];
  pairs: PairFacts[];
  review?: ReviewFacts;
  audit?: AuditFacts;
  /** When it first became gold, if it is gold now. */
  approvedAt?: number;
  /** For each queue that it has left: when it last did, and its time there in all. */
  waits: Partial<Record<Queue, [at: number, ms: number]>>;
}

export const pairTime = ({ passes }: TaskFacts, { first, second }: PairFacts): number =>
  Math.max(passes[first]!.at, passes[second]!.at);

/** An auditor sees only work that passed the gate, so their pairs would flatter agreement. */
export const isAuditPair = ({ passes }: TaskFacts, { second }: PairFacts): boolean =>
  passes[second]!.role === "auditor";

export function passOf({ passes }: TaskFacts, role: PassRole): PassFacts | undefined {
  for (const pass of passes) if (pass.role === role) return pass;
  return undefined;
}
