import { isUtf8 } from "node:buffer";
import { parse } from "csv-parse/sync";
import { causeOf, clip, FormatError } from "../errors";

export interface TableRow {
  /** As a spreadsheet numbers it. */
  row: number;
  /** Trimmed, in the order of the columns. */
  cells: string[];
}

export interface Table {
  /** In lower case, with only their letters and digits. */
  columns: string[];
  rows: TableRow[];
}

export interface TableShape {
  isHeader(columns: string[]): boolean;
  /** Completes "it needs …". */
  needs: string;
}

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down a title and notes may push the header. */
const HEADER_ROWS = 20;

export const columnName = (cell: string): string => cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function split(text: string, delimiter: string, to?: number): string[][] {
  const lenient = { relax_column_count: true, relax_quotes: true, record_delimiter: ["\r\n", "\n", "\r"] };
  return parse(text, { ...lenient, delimiter, to, ltrim: true, skip_records_with_error: to !== undefined });
}

/** Reads a table as a spreadsheet saves it. The separator is the one that gives the header that is wanted. */
export function readTable(bytes: Uint8Array, { isHeader, needs }: TableShape): Table {
  if (!isUtf8(bytes)) throw new FormatError('The file is not UTF-8 text. Save the table as "CSV UTF-8".');
  const text = new TextDecoder().decode(bytes);
  for (const delimiter of DELIMITERS) {
    const at = split(text, delimiter, HEADER_ROWS).findIndex((cells) => isHeader(cells.map(columnName)));
    if (at < 0) continue;
    let records;
    try {
      records = split(text, delimiter);
    } catch (error) {
      throw new FormatError(`The table cannot be read. ${clip(causeOf(error), 300)}.`);
    }
    const all = records.map((cells, index) => ({ row: index + 1, cells: cells.map((cell) => cell.trim()) }));
    const columns = (records[at] ?? []).map(columnName);
    const twice = columns.find((name, index) => name && columns.indexOf(name) < index);
    if (twice) throw new FormatError(`The header has the column "${clip(twice)}" twice.`);
    const rows = all.slice(at + 1).filter(({ cells }) => cells.some(Boolean));
    const long = rows.find(({ cells }) => cells.slice(columns.length).some(Boolean));
    if (long) {
      throw new FormatError(
        `Row ${long.row} has more cells than the header. Put quotes around text that holds the separator.`,
      );
    }
    return { columns, rows };
  }
  const start = clip(/\S.*/.exec(text)?.[0] ?? "");
  throw new FormatError(
    start ? `No header was found: it needs ${needs}. It starts "${start}".` : "The file is empty.",
  );
}
