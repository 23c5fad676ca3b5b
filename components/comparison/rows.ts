import type { RailLabel } from "@/components/workspace/rail/threads";
import type { Cells, Evidence } from "@/lib/domain/cells/cell";
import { labelPath, parsePath, type Subject } from "@/lib/domain/cells/path";
import { asLabel } from "@/lib/domain/cells/propagation";
import { questionAt, type Sheet, stepsTargeting } from "@/lib/domain/cells/sheet";
import { followersOf } from "@/lib/domain/review/compare";
import type { Row } from "@/lib/domain/review/schema";

export const SIDES = ["annotator", "reviewer"] as const;
export type Side = (typeof SIDES)[number];

/** What each side is called. Without the second there is one column. */
export type SideNames = { annotator: string; reviewer?: string };

export interface Fold {
  title: string;
  rows: Row[];
}

export function cellsOf(rows: Row[], side: Side): Cells {
  return Object.fromEntries(rows.flatMap((row) => (row[side] ? [[row.path, row[side]]] : [])));
}

export function evidenceOf(row: Row | undefined): Evidence[] {
  return SIDES.flatMap((side) => row?.[side]?.evidence ?? []);
}

export function railLabels(sheet: Sheet, cells: Cells): RailLabel[] {
  return sheet.reasoned.map((_, step) => {
    const { value, origin = "marked", root = null } = cells[labelPath(step)] ?? {};
    const label = asLabel(value);
    return { label, root, origin: label === null || origin === "derived" ? "unasked" : origin };
  });
}

export function ownStep(path: string): number | undefined {
  const cell = parsePath(path);
  return cell?.scope === "step" ? cell.step : undefined;
}

/** The step to look at when judging a cell. A cell of the goal has none. */
export function stepFor(sheet: Sheet, rows: Row[], path: string): number | undefined {
  const cell = parsePath(path);
  if (!cell || cell.scope === "step") return cell?.step;
  const row = rows.find((each) => each.path === path);
  const named = questionAt(sheet, path)?.field.type === "step" && (row?.annotator ?? row?.reviewer)?.value;
  if (typeof named === "number") return named;
  const [cited] = evidenceOf(row);
  if (cited || cell.scope === "goal") return cited?.step;
  const targeting =
    cell.scope === "subgoal" ? stepsTargeting(sheet, cellsOf(rows, "annotator"), cell.subgoal) : [];
  return targeting.at(-1) ?? Math.max(sheet.reasoned.length - 1, 0);
}

export function subjectName(sheet: Sheet, subject: Subject): string {
  if (subject.scope === "step") return `Step ${subject.step + 1}`;
  if (subject.scope !== "subgoal") return subject.scope === "goal" ? "Goal" : "Run";
  return `Subgoal ${sheet.subgoals.findIndex(({ id }) => id === subject.subgoal) + 1}`;
}

/** The disputed labels that follow from a root error, whether inherited or marked. */
export function followerPaths(rows: Row[], path: string): string[] {
  return followersOf(rows, path, ["inherited", "carried"]).map((row) => row.path);
}

export function foldsOf(rows: Row[]): Fold[] {
  const having = (...statuses: Row["status"][]): Row[] =>
    rows.filter(({ status }) => statuses.includes(status));
  return [
    { title: "Settled earlier", rows: having("conceded", "settled") },
    { title: "Agreed", rows: having("agree") },
    { title: "Not compared", rows: having("uncompared") },
  ].filter((fold) => fold.rows.length > 0);
}

/** The first wanted path after `from`, going round to the start. */
export function nextAfter(
  paths: string[],
  from: string | undefined,
  wanted: (path: string) => boolean,
): string | undefined {
  const position = from === undefined ? -1 : paths.indexOf(from);
  return [...paths.slice(position + 1), ...paths.slice(0, position + 1)].find(wanted);
}
