const wholeCharacters = (text: string): string => text.replace(/[\ud800-\udbff]$/, "");

export function cut(text: string, length: number): string {
  return text.length <= length ? text : `${wholeCharacters(text.slice(0, length - 1))}…`;
}

/** The longest start of a JSON text that fits once its string and brackets are closed. */
function closedStart(text: string, length: number): string {
  let [end, tail, closers, last] = [0, "", "", ""];
  let string: "key" | "value" | undefined;
  for (let at = 0; at + closers.length + 2 <= length; at++) {
    const char = text.charAt(at);
    if (string) {
      if (string === "value") [end, tail] = [at, `…"${closers}`];
      if (char === "\\") at += text[at + 1] === "u" ? 5 : 1;
      else if (char === '"') string = undefined;
      continue;
    }
    if (char === '"') string = last === ":" || closers[0] === "]" ? "value" : "key";
    else if (char === "{" || char === "[") closers = (char === "{" ? "}" : "]") + closers;
    else if (char === "}" || char === "]") closers = closers.slice(1);
    else if (char === ",") [end, tail] = [at, closers];
    if (char > " ") last = char;
  }
  return wholeCharacters(text.slice(0, end)) + tail;
}

/** As `cut`, but JSON stays JSON, so that its start is still shown as a tree and not as escaped text. */
export function cutReadably(text: string, length: number): string {
  if (text.length <= length || !/^\s*[[{]/.test(text)) return cut(text, length);
  const start = closedStart(text, length);
  try {
    JSON.parse(start);
    return start;
  } catch {
    return cut(text, length);
  }
}
