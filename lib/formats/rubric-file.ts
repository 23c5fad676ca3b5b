import { isUtf8 } from "node:buffer";
import { causeOf, clip, FormatError } from "./errors";

const HINTS: [RegExp, string][] = [
  [/^[“”‘’']/, "Use straight double quotes."],
  [/^(\/[/*]|#)/, "JSON has no comments."],
  [/^[\]}]/, "Look for a comma after the last item, or a bracket out of place."],
];

function hasStrayToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return causeOf(error).startsWith("Unexpected token");
  }
}

/** The parser gives no position for a stray token. It is at the end of the shortest beginning that has one. */
function strayTokenAt(text: string): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (hasStrayToken(text.slice(0, middle + 1))) high = middle;
    else low = middle + 1;
  }
  return low;
}

function whyNotJson(text: string, error: unknown): string {
  const cause = causeOf(error);
  const position = Number(/at position (\d+)( \(line.*)?$/.exec(cause)?.[1] ?? strayTokenAt(text));
  const before = text.slice(0, position).split(/\r\n?|\n/);
  const hint = HINTS.find(([sign]) => sign.test(text.slice(position)))?.[1];
  const place = `line ${before.length}, column ${(before.at(-1)?.length ?? 0) + 1}`;
  const reason = clip(cause.replace(/(( in JSON)? at position|, (\.\.\.)?").*/s, ""));
  return `The file is not JSON at ${place}. ${hint ?? `${reason}.`}`;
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
