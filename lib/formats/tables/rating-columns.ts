import { clip, FormatError } from "../errors";
import { columnName, readTable, type TableRow } from "./read-table";

/** The columns to read, where the table does not go by the usual names. */
export interface ColumnChoice {
  /** Several together name an item, such as a run and a step. */
  item?: string[];
  rater?: string;
  label?: string;
  cluster?: string;
  /** In a wide table: the column of each rater. */
  raters?: string[];
}

export interface RatingColumns {
  rows: TableRow[];
  names: string[];
  item: number[];
  cluster: number | null;
  /** Where a row's ratings are. In a wide table the column's name is the rater's. */
  ratings: { rater: number | null; label: number }[];
  /** Every other column was taken for a rater's. */
  guessed: boolean;
}

const NAMES = {
  item: ["item", "itemid", "id", "unit"],
  rater: ["rater", "raterid", "annotator", "annotatorid", "coder", "labeler", "worker", "workerid", "judge"],
  label: ["label", "rating", "score", "annotation"],
  cluster: ["cluster", "goal", "goalid"],
};
type Part = keyof typeof NAMES;

function candidates(columns: string[], part: Part, chosen?: string): string[] {
  if (chosen !== undefined) return columns.filter((name) => name && name === columnName(chosen));
  return columns.includes(part) ? [part] : NAMES[part].filter((name) => columns.includes(name));
}

function place(columns: string[], part: Part, chosen?: string): number | null {
  const [first, second] = candidates(columns, part, chosen);
  if (second)
    throw new FormatError(`Either "${first}" or "${second}" could be the ${part}. Choose with --${part}.`);
  if (!first && chosen !== undefined)
    throw new FormatError(`The table has no column "${clip(chosen)}". It has ${clip(columns.join(", "))}.`);
  return first ? columns.indexOf(first) : null;
}

export function findRatingColumns(bytes: Uint8Array, choice: ColumnChoice): RatingColumns {
  const items = choice.item ?? [undefined];
  const has = (columns: string[], part: Part, chosen?: string): boolean =>
    candidates(columns, part, chosen).length > 0;
  const isLong = (columns: string[]): boolean =>
    !choice.raters && has(columns, "rater", choice.rater) && has(columns, "label", choice.label);
  const couldBeWide = (columns: string[]): boolean =>
    !choice.rater &&
    !choice.label &&
    columns.filter(Boolean).length >= items.length + 2 &&
    (Boolean(choice.raters) || !(columns.includes("rater") || columns.includes("label")));

  const wanted = [
    ...(choice.item ?? ["item"]),
    ...(choice.raters ?? [choice.rater ?? "rater", choice.label ?? "label"]),
  ];
  const { columns, rows } = readTable(bytes, {
    isHeader: (names) =>
      items.every((item) => has(names, "item", item)) && (isLong(names) || couldBeWide(names)),
    needs: `the columns ${wanted.map((name) => `"${clip(name)}"`).join(", ")} (--item, --rater and --label name others)`,
  });
  const item = items.map((chosen) => place(columns, "item", chosen)!);
  const cluster = place(columns, "cluster", choice.cluster);
  const table = { rows, names: columns, item, cluster };
  if (isLong(columns)) {
    const ratings = [
      { rater: place(columns, "rater", choice.rater), label: place(columns, "label", choice.label)! },
    ];
    return { ...table, ratings, guessed: false };
  }
  const raters =
    choice.raters?.map((chosen) => place(columns, "rater", chosen)!) ??
    columns.flatMap((name, at) => (name && at !== cluster && !item.includes(at) ? at : []));
  return { ...table, ratings: raters.map((label) => ({ rater: null, label })), guessed: !choice.raters };
}
