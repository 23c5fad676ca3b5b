import type { RatedItem } from "@/lib/domain/agreement/ratings";
import { clip, FormatError } from "../errors";
import { type ColumnChoice, findRatingColumns, type RatingColumns } from "./rating-columns";
import { type Label, type LabelRules, NO_RATING, readLabel, readLabels, tidy } from "./rating-labels";
import { columnName } from "./read-table";

export interface RatingTable {
  items: RatedItem[];
  raters: string[];
  scale: Label[];
  /** The column that groups the items, if there is one. */
  clusteredBy: string | null;
  /** What was decided on the reader's behalf. */
  notes: string[];
}

interface Entry {
  row: number;
  item: string[];
  cluster: string;
  rater: string;
  text: string;
}
type Rating = Entry & { label: Label };

const NAME_THEM =
  "If each rater has a column, name those with --raters. If each rating has a row, name its columns with --rater and --label.";

function listEntries({ rows, names, item, cluster, ratings }: RatingColumns): Entry[] {
  // Files that were joined end to end repeat their header.
  const body = rows.filter(({ cells }) => !names.every((name, at) => name === columnName(cells[at] ?? "")));
  return body.flatMap(({ row, cells }) => {
    const cell = (at: number | null): string => (at === null ? "" : tidy(cells[at] ?? ""));
    return ratings
      .filter(({ label }) => cell(label))
      .map(({ rater, label }) => ({
        row,
        item: item.map(cell),
        cluster: cell(cluster),
        rater: rater === null ? names[label]! : cell(rater).toLowerCase(),
        text: cell(label),
      }));
  });
}

/** A column of notes or step numbers must not pass for a rater, nor a row of totals for an item. */
function checkGuess(entries: Entry[]): void {
  const last = entries.at(-1);
  if (last && /^(grand )?(totals?|sum|mean|average):?$/i.test(last.item.join("")))
    throw new FormatError(`Row ${last.row} looks like a total, not an item. Remove it.`);
  const ratings = entries
    .filter(({ text }) => !NO_RATING.includes(text.toLowerCase()))
    .map(({ text, row, rater }) => ({ rater, label: readLabel(text, `Row ${row}`) }));
  const users = new Map<Label, Set<string>>();
  for (const { label, rater } of ratings)
    users.set(label, (users.get(label) ?? new Set<string>()).add(rater));
  const balance = new Map<string, number>();
  for (const { label, rater } of ratings)
    balance.set(rater, (balance.get(rater) ?? 0) + (users.get(label)!.size > 1 ? 1 : -1));
  const [odd] = [...balance].find(([, shared]) => shared < 0 && balance.size > 1) ?? [];
  if (odd)
    throw new FormatError(
      `The column "${clip(odd)}" does not hold the same labels as the others. ${NAME_THEM}`,
    );
}

interface Item {
  /** The first rating that names its cluster. */
  placed?: Rating;
  ratings: Map<string, Rating>;
}

function gather(
  ratings: Rating[],
  clusterColumn: string | null,
): { items: Map<string, Item>; repeats: number } {
  const items = new Map<string, Item>();
  let repeats = 0;
  for (const rating of ratings) {
    const { row, rater, cluster } = rating;
    if (!rater || rating.item.includes(""))
      throw new FormatError(
        `Row ${row} has a label but no ${rater ? "item" : "rater"}. Fill it in, or remove the row.`,
      );
    const key = JSON.stringify(rating.item);
    const item: Item = items.get(key) ?? { ratings: new Map() };
    items.set(key, item);
    const name = (): string => `"${clip(rating.item.join(" "))}"`;

    if (cluster) item.placed ??= rating;
    if (cluster && item.placed && item.placed.cluster !== cluster) {
      throw new FormatError(
        `Rows ${item.placed.row} and ${row} give the item ${name()} a different ${clusterColumn}: "${clip(item.placed.cluster, 40)}" and "${clip(cluster, 40)}". If items are numbered within each, name both columns with --item.`,
      );
    }
    const earlier = item.ratings.get(rater);
    if (earlier && earlier.label !== rating.label) {
      throw new FormatError(
        `"${clip(rater)}" rated the item ${name()} twice: "${clip(earlier.text)}" in row ${earlier.row} and "${clip(rating.text)}" in row ${row}. Remove one, or name with --item all the columns that tell items apart.`,
      );
    }
    if (earlier) repeats++;
    else item.ratings.set(rater, rating);
  }
  return { items, repeats };
}

/** Reads ratings from a table with a row for each, or with a column for each rater. */
export function readRatingTable(bytes: Uint8Array, options: ColumnChoice & LabelRules): RatingTable {
  const columns = findRatingColumns(bytes, options);
  const entries = listEntries(columns);
  if (columns.guessed) checkGuess(entries);
  const texts = new Map<string, number>();
  for (const { text, row } of entries) if (!texts.has(text)) texts.set(text, row);
  const { scale, meanings, notes } = readLabels(texts, options);
  const ratings = entries.flatMap((entry) => {
    const label = meanings.get(entry.text) ?? null;
    return label === null ? [] : { ...entry, label };
  });

  const raters = [...new Set(ratings.map(({ rater }) => rater))].sort();
  if (columns.guessed) {
    notes.push(`Read with a column for each rater: ${clip(raters.join(", "), 200)}. --raters picks others.`);
  }
  const clusteredBy = columns.cluster === null ? null : columns.names[columns.cluster]!;
  const { items, repeats } = gather(ratings, clusteredBy);
  const count = (test: (item: Item) => boolean): number => [...items.values()].filter(test).length;
  const counts = {
    "Ratings that repeat an earlier row, counted once": repeats,
    "Items with only one rating": count((item) => item.ratings.size === 1),
    [`Items with no ${clusteredBy}, each taken on its own`]: clusteredBy ? count((item) => !item.placed) : 0,
  };
  for (const [what, number] of Object.entries(counts)) if (number > 0) notes.push(`${what}: ${number}.`);

  // Only a pair of raters needs columns. A crowd's ratings are packed, with blanks so that they are not taken for a pair's.
  const row = ({ ratings: given }: Item): (Label | null)[] =>
    raters.length <= 2
      ? raters.map((rater) => given.get(rater)?.label ?? null)
      : [...[...given.values()].map(({ label }) => label), null, null];
  return {
    items: [...items].map(([key, item]) => ({
      cluster: item.placed ? `:${item.placed.cluster}` : key,
      ratings: row(item),
    })),
    raters,
    scale,
    clusteredBy,
    notes,
  };
}
