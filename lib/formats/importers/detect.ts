import { clip, FormatError } from "../errors";
import { isObject } from "../json";
import type { Importer } from "./importer";
import { importers } from "./registry";

export const SUPPORTED = `Supported formats, as JSON or JSON Lines, plain or in gzip or zip: ${importers.map(({ id }) => id).join(", ")}.`;

export function importerNamed(format: string): Importer {
  const importer = importers.find(({ id }) => id === format.toLowerCase());
  if (!importer) throw new FormatError(`There is no format named "${clip(format)}". ${SUPPORTED}`);
  return importer;
}

/** The importer that takes this value as a whole record, or as a row of a run. */
export function detect(value: unknown, unit: "record" | "rows", among: Importer[]): Importer | undefined {
  if (!isObject(value)) return undefined;
  const matches = among.filter((importer) => importer[unit]?.detect(value));
  const general = matches.flatMap(({ refines }) => refines ?? []);
  const best = matches.filter(({ id }) => !general.includes(id));
  if (best.length <= 1) return best[0];
  const names = best.map(({ id }) => id).join(" or ");
  throw new FormatError(
    `Found ${describe(value)}, which could be ${names}. Choose one with the format option.`,
  );
}

export function describe(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (!isObject(value)) return value === null ? "null" : `a ${typeof value}`;
  const keys = Object.keys(value);
  return keys.length > 0
    ? `an object with the keys ${clip(keys.slice(0, 50).join(", "), 200)}`
    : "an empty object";
}
