import type { ApiInput, ApiOutput } from "@/lib/client/api";
import type { ProblemBody } from "@/lib/contracts/problem";
import type { Comparison, Edit, PassView, Queue } from "@/lib/contracts/passes";
import type { Marks } from "@/lib/domain/cells/cell";
import type { PassRole } from "@/lib/domain/project/roles";

/** Null clears a part of the cell, and what is left out stays. */
export type Change = Omit<Edit, "id" | "base">;

export type VerdictInput = Omit<ApiInput<"POST /passes/{id}/verdict">, "id">;
export type Decision = ApiOutput<"POST /passes/{id}/verdict">["decision"];
export type SubgoalList = PassView["goal"]["subgoals"];

/** Why a submission came back, or why the pass is read-only. */
export interface Refusal {
  message: string;
  cells?: ProblemBody["cells"];
}

export interface OpenPass {
  kind: "pass";
  /** Keeps its identity while cells are edited. Read answers from `marks`, never from `pass.cells`. */
  pass: PassView;
  /** The server's cells overlaid with unsent edits. A new object after each change. */
  marks: Marks;
  editable: boolean;
  refusal?: Refusal;
}

export type WorkView =
  | { kind: "loading" }
  | { kind: "error"; error: Error }
  /** The queue is null while offline. */
  | { kind: "empty"; queue: Queue | null }
  | OpenPass
  | { kind: "comparison"; pass: PassView; comparison: Comparison };

export interface WorkTarget {
  slug: string;
  role: PassRole;
  /** The pass to open first. Without it, the next one is claimed. */
  passId?: string;
}

/** The functions keep their identity. Those that wait reject where the person must be told. */
export interface WorkActions {
  /** One call is one undo step, and so are consecutive calls with the same `coalesce` key. */
  edit(changes: Change[], options?: { coalesce?: string }): void;
  /** The paths that it touched, or null if there was nothing to undo. */
  undo(): string[] | null;
  redo(): string[] | null;
  writeSubgoals(subgoals: SubgoalList): void;
  reveal(): Promise<void>;
  /** An annotator moves on at once. A reviewer or an auditor waits, and gets the comparison. */
  submit(): Promise<void>;
  skip(): Promise<void>;
  flag(reason: string): Promise<void>;
  sendVerdict(input: VerdictInput): Promise<Decision>;
  next(options?: { skipped?: boolean }): Promise<void>;
  open(passId: string): Promise<void>;
  /** Repeats the load that ended in an error or an empty queue. */
  retry(): Promise<void>;
}

export interface Work extends WorkActions {
  view: WorkView;
}
