import type { Estimate } from "@/lib/domain/agreement/estimate";
import { number } from "@/lib/domain/wording";

/** Someone's words, for the middle of a Markdown line or a table's cell: never markup, a link or a new line. */
export function text(words: string): string {
  return words
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/[\\`*_[\]<>|~&#$@{}]|:(?=\S)|(?<=www)\./gi, "\\$&");
}

/** JSON's quoting is YAML's too, but for the characters that YAML refuses or reads as the end of a line. */
export function yamlString(words: string): string {
  return JSON.stringify(words).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
export const coefficient = (value: number): string => value.toFixed(2).replace("-0.00", "0.00");

/** A column of numbers is set to the right. */
export function table(headings: string[], rows: (string | number)[][]): string {
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? number(cell) : cell)).join(" | ")} |`;
  const rules = headings.map((_, column) => (typeof rows[0]?.[column] === "number" ? "--:" : "---"));
  return [headings, rules, ...rows].map(line).join("\n");
}

/** Writes a table's estimates, and gathers the reasons for what is missing to be given once below it. */
export class Estimates {
  private readonly reasons: string[] = [];

  cell({ value, low, high, reason = "" }: Estimate, show: (value: number) => string): string {
    if (value !== null && low !== null && high !== null)
      return `${show(value)} (${show(low)} to ${show(high)})`;
    if (!this.reasons.includes(reason)) this.reasons.push(reason);
    const note = `note ${this.reasons.indexOf(reason) + 1}`;
    return value === null ? `undefined (${note})` : `${show(value)} (no interval, ${note})`;
  }

  get notes(): string {
    return this.reasons.map((reason, index) => `- Note ${index + 1}: ${reason}`).join("\n");
  }
}

/** The parts of a document, without those that do not apply. */
export type Blocks = (string | false)[];
