import { isUtf8 } from "node:buffer";
import { LimitError, type Limits } from "@/lib/domain/limits";
import { nestsDeeper } from "@/lib/domain/nesting";
import { causeOf, FormatError } from "../errors";
import { Cursor } from "./cursor";
import { parseJson } from "./parse-json";
import { CLOSE_LIST, CLOSE_OBJECT, COMMA, NEWLINE, OPEN_LIST, OPEN_OBJECT, Scan } from "./scan";

type Content = { value: unknown; bytes: number } | { cause: string; overLimit?: boolean };

export type JsonRecord = Content & {
  line: number;
  /** Which top-level list holds it, from 1; 0 outside any. */
  list: number;
};

const NOT_UTF8 = "The text is not UTF-8. Save the file as UTF-8.";
const ONE_DOCUMENT =
  "A JSON document is read whole, however many runs it holds, so none of this one went in. Split it or raise the limit. For Inspect, import the .eval log.";

function refusal(limit: "trajectoryBytes" | "jsonDepth", limits: Limits): Content {
  const { message } = new LimitError(limit, limits);
  return { cause: limit === "jsonDepth" ? message : `${message} ${ONE_DOCUMENT}`, overLimit: true };
}

function parse(bytes: Buffer, limits: Limits): Content {
  if (!isUtf8(bytes)) return { cause: NOT_UTF8 };
  let value: unknown;
  try {
    value = parseJson(bytes.toString());
  } catch (error) {
    return { cause: `Not valid JSON: ${causeOf(error).replace(/\s+/g, " ")}.` };
  }
  if (nestsDeeper(value, limits.jsonDepth)) return refusal("jsonDepth", limits);
  return { value, bytes: bytes.length };
}

/** The common case, a whole record on one line, needs no scan. */
function takeLine(cursor: Cursor, limits: Limits): Content | undefined {
  const { bytes, at } = cursor;
  const end = bytes.indexOf(NEWLINE, at);
  const last = bytes[end - 1] === 0x0d ? end - 2 : end - 1;
  if (end < 0 || bytes[last] !== CLOSE_OBJECT || end - at > limits.trajectoryBytes) return undefined;
  const content = parse(bytes.subarray(at, end), limits);
  if ("cause" in content) return undefined;
  cursor.move(end - at, 0);
  return content;
}

/** Yields once. A value past a limit is refused at once, and the next is looked for only after that. */
async function* takeValue(cursor: Cursor, inList: boolean, limits: Limits): AsyncGenerator<Content> {
  const indent = cursor.column;
  const scan = new Scan(limits.jsonDepth, inList);
  // The bytes of a value past the size limit are let go as they are scanned.
  let dropped = 0;
  let droppedNewlines = 0;
  const moveTo = (offset: number, newlines: number): void => {
    cursor.move(offset - dropped, newlines - droppedNewlines);
    [dropped, droppedNewlines] = [offset, newlines];
  };

  let verdict;
  let refused = false;
  for (;;) {
    verdict = scan.advance(cursor.bytes, cursor.at - dropped);
    const tooLong = scan.length > limits.trajectoryBytes;
    if (!refused && (tooLong || scan.tooDeep)) {
      refused = true;
      yield refusal(tooLong ? "trajectoryBytes" : "jsonDepth", limits);
    }
    if (verdict !== "more") break;
    if (tooLong) moveTo(scan.length, scan.newlines);
    if (await cursor.more()) continue;
    verdict = scan.closed ? "whole" : "cut";
    break;
  }

  if (verdict === "whole") {
    if (!refused) yield parse(cursor.bytes.subarray(cursor.at, cursor.at + scan.length), limits);
    return moveTo(scan.length, scan.newlines);
  }
  if (scan.restart && scan.restart.offset >= dropped) moveTo(scan.restart.offset, scan.restart.newlines);
  else {
    moveTo(scan.length, scan.newlines);
    await cursor.skipRemains(indent);
  }
  if (!refused) yield { cause: "The record is cut off, or a quote or bracket in it is never closed." };
}

/**
 * The JSON values of a file, in memory bounded by the largest: one a line, pretty-printed, or the items of
 * top-level lists. A broken one is reported and reading goes on with the next.
 */
export async function* readRecords(
  chunks: AsyncIterable<Buffer>,
  limits: Limits,
): AsyncGenerator<JsonRecord> {
  const stream = chunks[Symbol.asyncIterator]();
  const cursor = new Cursor(stream);
  let lists = 0;
  let list = 0;
  let expectsItem = false;
  let intact = true;
  try {
    let byte = await cursor.skipBlanks();
    if (byte === 0xff || byte === 0xfe) throw new FormatError(NOT_UTF8);
    for (; byte !== undefined; byte = await cursor.skipBlanks()) {
      const { line, column } = cursor;
      if (byte === OPEN_LIST && (list === 0 || (column === 0 && !expectsItem))) {
        if (list > 0 && intact) yield unclosed(line - 1, list);
        list = ++lists;
        expectsItem = intact = true;
        cursor.move(1, 0);
      } else if (byte === COMMA || (byte === CLOSE_LIST && list > 0)) {
        if (byte === CLOSE_LIST) list = 0;
        expectsItem = true;
        cursor.move(1, 0);
      } else {
        const onOwnLine = byte === OPEN_OBJECT && column === 0;
        const whole = onOwnLine && takeLine(cursor, limits);
        expectsItem = false;
        for await (const content of whole ? [whole] : takeValue(cursor, list > 0, limits)) {
          intact = "value" in content;
          yield { line, list, ...content };
        }
      }
    }
    if (list > 0 && intact) yield unclosed(cursor.line, list);
  } finally {
    await stream.return?.();
  }
}

function unclosed(line: number, list: number): JsonRecord {
  return { line, list, cause: "The list is cut off: its closing ] is missing." };
}
