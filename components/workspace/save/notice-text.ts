import type { WorkNotice } from "@/lib/client/work/entries";
import type { Mark } from "@/lib/domain/cells/cell";
import { parsePath } from "@/lib/domain/cells/path";

export function titleOf({ kind, marks = {}, subgoals }: WorkNotice): string {
  const count = Object.keys(marks).length;
  if (kind === "refused") return "A submission came back";
  if (count === 0) return subgoals ? "The subgoals were not saved" : "A task is no longer yours";
  return count === 1 ? "1 edit was not saved" : `${count.toLocaleString("en")} edits were not saved`;
}

/** Steps count from 1 on screen. */
export function cellName(path: string): string {
  const cell = parsePath(path);
  if (!cell) return path;
  if (cell.scope === "step") return `Step ${cell.step + 1} ${cell.key}`;
  if (cell.scope === "subgoal") return `Subgoal ${cell.subgoal} ${cell.key}`;
  return `${cell.scope === "goal" ? "Goal" : "Run"} ${cell.key}`;
}

function markText({ value, note, evidence }: Mark): string {
  const shown = value === null ? "no answer" : typeof value === "string" ? value : JSON.stringify(value);
  return [shown, note, evidence && JSON.stringify(evidence)].filter(Boolean).join(" · ");
}

/** What the person entered, a line each, to read or to copy. */
export function keptText({ marks = {}, subgoals = [] }: WorkNotice): string {
  return [
    ...subgoals.map(({ id, text }) => `Subgoal ${id}: ${text}`),
    ...Object.entries(marks).map(([path, mark]) => `${cellName(path)}: ${markText(mark)}`),
  ].join("\n");
}

export function reasonOf({ message, cells = [] }: WorkNotice): string {
  const [first] = cells;
  if (!first) return message;
  const more = cells.length > 1 ? ` And ${cells.length - 1} more.` : "";
  return `${cellName(first.path)}: ${first.message}${more}`;
}
