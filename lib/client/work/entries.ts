import type { Edit, SavedMark } from "@/lib/contracts/passes";
import type { Mark, Marks } from "@/lib/domain/cells/cell";
import type { PassRole } from "@/lib/domain/project/roles";
import type { Refusal, SubgoalList } from "./types";

/** Enough to name a pass to its holder, and to open it again. */
export interface PassRef {
  id: string;
  slug: string;
  role: PassRole;
  title: string;
}

/** It holds the whole mark, so that it means the same whatever came before it. */
export interface QueuedEdit {
  id: string;
  path: string;
  mark: Mark;
  base: NonNullable<Edit["base"]>;
  /** When it was made. */
  at?: number;
}

export type Operation =
  | { kind: "edits"; edits: QueuedEdit[] }
  | { kind: "subgoals"; subgoals: SubgoalList }
  | { kind: "submit"; submissions: number };

/** Something the server has not acknowledged yet. `at` orders the entries of all tabs. */
export type Entry = Operation & { id: string; at: number; pass: PassRef };

export interface AckedMark extends SavedMark {
  /** The edit that wrote it, where that was ours. */
  by?: string;
}

/** Kept until the person has dealt with it. A pass has at most one of each kind. */
export interface WorkNotice extends Refusal {
  kind: "refused" | "stale" | "unsaved" | "lost";
  pass: PassRef;
  /** What the person entered and the server did not take. */
  marks?: Marks;
  subgoals?: SubgoalList;
}

/** One change to the outbox: applied in memory, written in one transaction, then told to other tabs. */
export interface Delta {
  passId: string;
  add?: Entry;
  remove?: string[];
  acked?: Record<string, AckedMark>;
  notices?: WorkNotice[];
  dismiss?: WorkNotice["kind"][];
  /** The pass is no longer as it was fetched. */
  outdated?: boolean;
  submitted?: boolean;
}

export const editsOf = (entries: Entry[]): QueuedEdit[] =>
  entries.flatMap((entry) => (entry.kind === "edits" ? entry.edits : []));

/** `crypto.randomUUID` does not exist on plain http. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
