import { buffer } from "node:stream/consumers";
import { DEFAULT_LIMITS, type Limits } from "@/lib/domain/limits";
import { FormatError } from "../errors";
import { readRecords } from "../records/read-records";
import { peek, sniff } from "../sources/sniff";
import { columnName, readTable } from "../tables/read-table";
import { FIELDS, parseRollout, type RolloutRecord } from "./record";

async function* fromTable(chunks: AsyncIterable<Buffer>): AsyncGenerator<RolloutRecord> {
  const { columns, rows } = readTable(await buffer(chunks), {
    isHeader: (names) => FIELDS.every((field) => names.includes(columnName(field))),
    needs: `the columns ${FIELDS.join(", ")}`,
  });
  for (const { row, cells } of rows)
    yield parseRollout(Object.fromEntries(columns.map((name, at) => [name, cells[at]])), `Row ${row}`);
}

async function* fromJson(chunks: AsyncIterable<Buffer>, limits: Limits): AsyncGenerator<RolloutRecord> {
  for await (const found of readRecords(chunks, limits)) {
    if ("cause" in found) throw new FormatError(`Line ${found.line}: ${found.cause}`);
    yield parseRollout(found.value, `Line ${found.line}`);
  }
}

/**
 * Reads JSON Lines, a JSON array or a table. A rollout that cannot be read ends it with a FormatError,
 * since leaving one out would shift its branch's mean.
 */
export async function* readRollouts(
  source: AsyncIterable<Buffer>,
  limits: Limits = DEFAULT_LIMITS,
): AsyncGenerator<RolloutRecord> {
  const [head, chunks] = await peek(
    (async function* () {
      yield* source;
    })(),
  );
  const foreign = sniff(head);
  if (foreign?.binary)
    throw new FormatError(`This is ${foreign.what}. Give JSON Lines, a JSON array or CSV.`);
  // Also where a line of a log comes first, so that the error names that line.
  const isJson = !foreign || /^\s*[[{]|\n\{ *"[^"]/.test(head.toString());
  let empty = true;
  for await (const record of isJson ? fromJson(chunks, limits) : fromTable(chunks)) {
    empty = false;
    yield record;
  }
  if (empty) throw new FormatError("The file holds no rollouts.");
}
