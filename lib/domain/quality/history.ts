import type { Cell, Cells } from "../cells/cell";
import { type CellPath, parsePath } from "../cells/path";
import type { PassRole } from "../project/roles";
import type { Row } from "../review/schema";
import type { Field, Rubric } from "../rubric/schema";
import type { Subgoal } from "../trajectory/subgoals";
import type { AuditState, TaskState } from "../workflow/states";

export interface BlindPass {
  user: string;
  role: PassRole;
  claimedAt: number;
  at: number;
  ms: number | null;
  cells: Cells;
  /** As first given, on whichever run of the goal that was. */
  goalCells: Cells;
}

/** A task's standing work, from which its facts are drawn up. */
export interface TaskHistory {
  id: string;
  seq: number;
  goal: string;
  goalVersion: string;
  subgoals: Subgoal[];
  rubric: Rubric;
  rubricNumber: number;
  policy: string | null;
  steps: number;
  importedAt: number;
  state: TaskState;
  round: number;
  audit: AuditState | null;
  /** First submissions, in the order of submitting. */
  passes: BlindPass[];
  /** The reviewer's first, with the rows that were not plain agreement. */
  verdict: { at: number; decision: string; rows: Pick<Row, "path" | "status">[] } | null;
  /** The gold that the auditor was compared with, and the gold that stands. */
  audited: { cells: Cells; via: string; final: Cells } | null;
  approvedAt: number | null;
  /** Changes of state, and the draw for an audit, in order. */
  moves: { at: number; type: string; from: string | null }[];
}

export interface PairedCell {
  path: string;
  about: CellPath;
  field: Field;
  /** The field's place in the rubric. */
  place: number;
  first: Cell;
  second: Cell;
  inherited: boolean;
}

/** The compared cells that both sides answered. */
export function pairedCells({ fields }: Rubric, one: Cells, other: Cells): PairedCell[] {
  const paired: PairedCell[] = [];
  for (const [path, first] of Object.entries(one)) {
    const [about, second] = [parsePath(path), other[path]];
    if (!about || !second) continue;
    const place = fields.findIndex(({ scope, key }) => scope === about.scope && key === about.key);
    const field = fields[place];
    if (!field || field.compared === false) continue;
    const inherited = first.origin === "inherited" || second.origin === "inherited";
    paired.push({ path, about, field, place, first, second, inherited });
  }
  return paired;
}

export const ofGoal = ({ about }: PairedCell): boolean => about.scope === "goal";
