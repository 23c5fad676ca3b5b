import { stringify } from "csv-stringify/sync";
import { clip, FormatError } from "../errors";
import { readTable } from "./read-table";

/** What one row says of a goal. An empty cell says nothing. */
export interface GoalRow {
  row: number;
  run?: string;
  goalId?: string;
  text?: string;
  reference?: string;
  subgoals?: string[];
}

const NAMES = {
  run: ["run", "runid", "trajectory", "trajectoryid", "id"],
  goalId: ["goalid"],
  text: ["goal", "goaltext", "instruction", "task"],
  reference: ["reference", "referenceanswer"],
};
const isSubgoals = (column: string): boolean => /^subgoals?\d*$/.test(column);
const has = (columns: string[], ...names: string[][]): boolean =>
  columns.some((column) => names.flat().includes(column));

function columnFor(columns: string[], names: string[]): number {
  // A bare "id" beside "run" is the table's own numbering.
  const [first, second] = names.filter((name) => columns.includes(name));
  if (second && second !== "id")
    throw new FormatError(`The columns "${first}" and "${clip(second)}" mean the same. Remove one.`);
  return first ? columns.indexOf(first) : -1;
}

/** Undoes the apostrophe that keeps a spreadsheet from running the template's text. */
const unescaped = (cell = ""): string => cell.replace(/^'(?=[=+\-@＝＋－＠])/, "");

const listItems = (cell: string): string[] =>
  cell
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/^([-*•]|\d{1,3}[.)])\s+/, ""))
    .filter(Boolean);

export function readGoalTable(bytes: Uint8Array): GoalRow[] {
  const { columns, rows } = readTable(bytes, {
    isHeader: (names) =>
      has(names, NAMES.run, NAMES.goalId) &&
      (has(names, NAMES.text, NAMES.reference) || names.some(isSubgoals)),
    needs: 'a column "run" or "goal id", and a column "goal", "reference" or "subgoals"',
  });
  const places = Object.entries(NAMES).map(([field, names]) => [field, columnFor(columns, names)] as const);
  const subgoalPlaces = columns
    .flatMap((name, index) => (isSubgoals(name) ? [{ index, order: Number(name.replace(/\D/g, "")) }] : []))
    .sort((a, b) => a.order - b.order);
  return rows.map(({ row, cells }) => {
    const subgoals = subgoalPlaces.flatMap(({ index }) => listItems(unescaped(cells[index])));
    return {
      row,
      ...Object.fromEntries(places.map(([field, index]) => [field, unescaped(cells[index]) || undefined])),
      subgoals: subgoals.length > 0 ? subgoals : undefined,
    };
  });
}

export interface TemplateRow {
  run: string;
  file: string;
  text: string;
}

/** A table to fill in. The byte-order mark makes Excel read it as UTF-8. */
export function writeGoalTemplate(rows: TemplateRow[]): string {
  return stringify(
    [
      ["run", "file", "goal", "reference", "subgoals"],
      ...rows.map(({ run, file, text }) => [run, file, text, "", ""]),
    ],
    { bom: true, escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n]/ },
  );
}
