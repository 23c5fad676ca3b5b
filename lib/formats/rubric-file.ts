import { isUtf8 } from "node:buffer";
import { causeOf, clip, FormatError } from "./errors";

const HINTS: [RegExp, string][] = [
  [/^[“”‘’']/, "Use straight double quotes."],
  [/^(\/[/*]|#)/, "JSON has no comments."],
  [/^[\]}]/, "Remove any comma after the last item."],
];

function whyNotJson(text: string, error: unknown): string {
  const cause = causeOf(error);
  const position = /at position (\d+)/.exec(cause)?.[1];
  if (position === undefined) return `The file is not JSON: ${clip(cause.replace(/\s+/g, " "))}.`;
  const before = text.slice(0, Number(position)).split(/\r\n?|\n/);
  const hint = HINTS.find(([sign]) => sign.test(text.slice(Number(position))))?.[1];
  const place = `line ${before.length}, column ${(before.at(-1)?.length ?? 0) + 1}`;
  return `The file is not JSON at ${place}. ${hint ?? `${cause.replace(/( in JSON)? at position.*/s, "")}.`}`;
}

/** The JSON in a file that someone has edited by hand. */
export function readRubricFile(bytes: Uint8Array): unknown {
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new FormatError("The file is not UTF-8 text. Save it as UTF-8.");
  const text = new TextDecoder().decode(bytes);
  if (!text.trim()) throw new FormatError("The file is empty.");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FormatError(whyNotJson(text, error));
  }
}
