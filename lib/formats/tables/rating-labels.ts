import type { Level } from "@/lib/domain/agreement/ratings";
import { clip, FormatError } from "../errors";

export type Label = string | number;

export interface LabelRules {
  level: Level;
  /** Every allowed label, in order. Without it, those that the table uses. */
  scale?: string[];
  /** More words that stand for no rating. */
  missing?: string[];
}

export interface Labels {
  scale: Label[];
  /** By the cell's text. Null is no rating. */
  meanings: Map<string, Label | null>;
  notes: string[];
}

export const NO_RATING = ["na", "n/a", "#n/a", "<na>", "nan", "null"];
/** Resampling takes time in proportion to the scale's length. */
const MOST_LABELS = 1000;

/** One spelling for text that differs only in spacing or in how its accents are stored. */
export const tidy = (text: string): string => text.normalize("NFC").replace(/\s+/g, " ");

const quoted = (labels: Label[]): string => clip(labels.map((label) => `"${label}"`).join(", "), 200);

/** `place` starts the message of an error. */
export function readLabel(text: string, place: string): Label {
  const plain = text
    .normalize("NFKC")
    .replace(/[−‐‒–—]/g, "-")
    // The apostrophe keeps a spreadsheet from taking the sign for a formula.
    .replace(/^'?([+-]?)\s*/, "$1");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(plain)) {
    throw new FormatError(
      `${place}: "${text}" could be ${Number(plain.replace(",", "."))} or ${plain.replace(",", "")}. Write it with a decimal point, or with no separator.`,
    );
  }
  const number = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(plain)
    ? Number(plain.replace(",", "."))
    : NaN;
  // Adding zero turns -0 into 0.
  if (Number.isFinite(number)) return number + 0;
  return plain === "-" ? plain : tidy(text).toLowerCase();
}

function checkLevel(label: Label, place: string, { level, scale }: LabelRules): void {
  if (typeof label === "number" || level === "nominal" || (level === "ordinal" && scale)) return;
  const fix =
    level === "ordinal" ? "Give the order of the labels with --scale" : "Use --level ordinal or nominal";
  throw new FormatError(
    `${place}: ${quoted([label])} is not a number. ${fix}, or name it with --missing if it means no rating.`,
  );
}

const inOrder = (a: Label, b: Label): number => {
  if (typeof a === "number") return typeof b === "number" ? a - b : -1;
  return typeof b === "number" || a > b ? 1 : -1;
};

/** `texts` has each distinct cell, with the first row that holds it. */
export function readLabels(texts: Map<string, number>, rules: LabelRules): Labels {
  const given = rules.scale?.map((text) => readLabel(text, "--scale"));
  if (given && new Set(given).size < given.length) throw new FormatError("--scale lists a label twice.");
  for (const label of given ?? []) checkLevel(label, "--scale", rules);

  const cells = [...texts].map(([text, row]) => ({ text, row, label: readLabel(text, `Row ${row}`) }));
  const missing = new Set(
    [...NO_RATING, ...(rules.missing ?? [])].map((text) => readLabel(text, "--missing")),
  );
  // A dash is a blank among numbers, but a label beside a plus.
  if (cells.some(({ label }) => typeof label === "number")) missing.add("-");
  for (const label of given ?? []) missing.delete(label);

  const used = cells.filter(({ label }) => !missing.has(label));
  for (const { text, row, label } of used) {
    if (given && !given.includes(label))
      throw new FormatError(`Row ${row}: ${quoted([text])} is not on the scale ${quoted(given)}.`);
    if (!given && /^#[A-Z/0]+[!?]$/.test(text))
      throw new FormatError(`Row ${row} holds the spreadsheet error ${text}. Fix or empty the cell.`);
    checkLevel(label, `Row ${row}`, rules);
  }
  const scale = given ?? [...new Set(used.map(({ label }) => label))].sort(inOrder);
  if (scale.length > MOST_LABELS) {
    throw new FormatError(
      `There are ${scale.length} different labels, over the limit of ${MOST_LABELS}. Check the column, or round the numbers.`,
    );
  }

  const blanks = cells.filter(({ label }) => missing.has(label)).map(({ text }) => text);
  const words = scale.filter((label) => typeof label === "string");
  const mixed = !given && words.length > 0 && words.length < scale.length;
  return {
    scale,
    meanings: new Map(cells.map(({ text, label }) => [text, missing.has(label) ? null : label])),
    notes: [
      ...(blanks.length > 0
        ? [`Read as no rating: ${quoted(blanks)}. To count one, list it in --scale.`]
        : []),
      ...(mixed
        ? [`Counted as labels beside the numbers: ${quoted(words)}. --missing leaves them out.`]
        : []),
    ],
  };
}
