import type { Token } from "./python-statements";

export type Variables = Map<string, unknown>;

const MAX_TOKENS = 1000;
const CONSTANTS = new Map<string, unknown>([
  ["True", true],
  ["False", false],
  ["None", null],
]);
const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\\": "\\",
  "'": "'",
  '"': '"',
  "\n": "",
};
const OPERATORS: Record<string, (a: number, b: number) => number>[] = [
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => a / b, "//": (a, b) => Math.floor(a / b) },
];

function readText(source: string): string | undefined {
  const [opening = "", prefix = "", quote = ""] = /^([a-z]*)("""|'''|"|')/i.exec(source) ?? [];
  const body = source.slice(opening.length, source.endsWith(quote) ? -quote.length : undefined);
  if (/f/i.test(prefix) && body.includes("{")) return undefined;
  if (/r/i.test(prefix)) return body;
  return body.replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|[^])/g, (escape, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? escape),
  );
}

/** The positions of the symbols that are outside any bracket. An opening bracket counts as outside. */
function outerSymbols(tokens: Token[]): number[] {
  const found: number[] = [];
  let depth = 0;
  tokens.forEach(({ kind, source }, index) => {
    if (kind !== "symbol") return;
    if (")]}".includes(source)) depth--;
    else if (depth === 0) found.push(index);
    if ("([{".includes(source)) depth++;
  });
  return found;
}

export function splitAtCommas(tokens: Token[]): Token[][] {
  const commas = outerSymbols(tokens).filter((index) => tokens[index]?.source === ",");
  const parts = [-1, ...commas].map((start, part) => tokens.slice(start + 1, commas[part]));
  return parts.filter((part) => part.length > 0);
}

const finite = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);

// Lists hold only plain values, so that a script cannot build one that doubles with every line.
function listOf(tokens: Token[], variables: Variables): unknown[] {
  return splitAtCommas(tokens)
    .map((item) => evaluate(item, variables))
    .map((item) =>
      Array.isArray(item) || (typeof item === "string" && item.length > 200) ? null : (item ?? null),
    );
}

/** The value of a literal, a variable, an index or plain arithmetic. Undefined for anything else. */
export function evaluate(tokens: Token[], variables: Variables): unknown {
  const [first] = tokens;
  if (!first || tokens.length > MAX_TOKENS) return undefined;
  if (tokens.length === 1) {
    if (first.kind === "text") return readText(first.source);
    if (first.kind === "number") return finite(Number(first.source));
    return CONSTANTS.has(first.source) ? CONSTANTS.get(first.source) : variables.get(first.source);
  }
  const outer = outerSymbols(tokens);
  const symbolAt = (index: number): string => tokens[index]?.source ?? "";
  const part = (start: number, end?: number): unknown => evaluate(tokens.slice(start, end), variables);
  if (outer.some((index) => symbolAt(index) === ",")) return listOf(tokens, variables);

  const followsValue = (index: number): boolean => index > 0 && !outer.includes(index - 1);
  for (const operators of OPERATORS) {
    const at = outer.findLast((index) => symbolAt(index) in operators && followsValue(index));
    if (at === undefined) continue;
    const [a, b] = [part(0, at), part(at + 1)];
    if (typeof a !== "number" || typeof b !== "number") return undefined;
    return finite(operators[symbolAt(at)]?.(a, b) ?? NaN);
  }
  if (first.source === "-") {
    const value = part(1);
    return typeof value === "number" ? -value : undefined;
  }
  const bracket = outer.at(-1) ?? -1;
  const pair = symbolAt(bracket) + symbolAt(tokens.length - 1);
  if (pair === "()" && bracket === 0) return part(1, -1);
  if (pair !== "[]") return undefined;
  if (bracket === 0) return listOf(tokens.slice(1, -1), variables);
  const [list, index] = [part(0, bracket), part(bracket + 1, -1)];
  return Array.isArray(list) && typeof index === "number" ? list.at(index) : undefined;
}
