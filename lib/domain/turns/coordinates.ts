import type { Point } from "../trajectory/schema";

export interface Size {
  width: number;
  height: number;
}

type Pair = [x: number, y: number];

const FRACTIONS: Size = { width: 1, height: 1 };
const THOUSANDTHS: Size = { width: 1000, height: 1000 };

const decimalsOf = (value: number): number => String(value).split(".")[1]?.length ?? 0;
const round = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/** Changes each `{x, y}`, `{start_x, start_y}` or `[x, y]` in a call's arguments. */
export function mapPairs(value: unknown, change: (pair: Pair, key: string) => Pair, key = ""): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const isPair = value.length === 2 && value.every((item) => typeof item === "number");
    return isPair ? change(value as Pair, key) : value.map((item) => mapPairs(item, change, key));
  }
  const copy = Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, mapPairs(item, change, name)]),
  );
  for (const [name, x] of Object.entries(copy)) {
    const other = name.replace(/x$/, "y").replace(/X$/, "Y");
    const y = copy[other];
    if (
      other !== name &&
      typeof x === "number" &&
      typeof y === "number" &&
      !/^(scroll|delta|d)_?x$/i.test(name)
    )
      [copy[name], copy[other]] = change([x, y], name);
  }
  return copy;
}

/** Changes each two numbers in a row in a script. */
export function mapPairsInText(text: string, change: (pair: Pair) => Pair): string {
  const parts = text.split(/((?<![\w.])\d+(?:\.\d+)?)/);
  for (let at = 1; at + 2 < parts.length; at += 2) {
    const pair: Pair = [Number(parts[at]), Number(parts[at + 2])];
    const changed = change(pair);
    if (changed === pair) continue;
    [parts[at], parts[at + 2]] = [String(changed[0]), String(changed[1])];
    at += 2;
  }
  return parts.join("");
}

/** The screen on which a pair means this point. A model may have seen a scaled one, which only `scaled` tries. */
export function unitOf(
  [x, y]: Pair,
  point: Point,
  size: Size | undefined,
  scaled: boolean,
): Size | undefined {
  const units = [size, FRACTIONS, THOUSANDTHS];
  if (scaled && size) {
    const scale = (x + y) / (point.x * size.width + point.y * size.height);
    units.push({ width: size.width * scale, height: size.height * scale });
  }
  if (scaled && x > 1 && y > 1) units.push({ width: x / point.x, height: y / point.y });
  return units.find((unit) => {
    const slack = unit === FRACTIONS ? 0.0006 : 0.75;
    return (
      unit && Math.abs(point.x * unit.width - x) <= slack && Math.abs(point.y * unit.height - y) <= slack
    );
  });
}

/** A point in a pair's unit, with as many decimals as that pair. */
export function writePair({ x, y }: Point, unit: Size, like: Pair): Pair {
  const decimals = Math.min(20, Math.max(unit === FRACTIONS ? 3 : 0, ...like.map(decimalsOf)));
  return [round(x * unit.width, decimals), round(y * unit.height, decimals)];
}

/** A point as precise as the recorded one: to four decimals, or else on a whole pixel. */
export function writePoint(point: Point, like: Point, size?: Size): Point {
  const [x, y] = [Math.min(1, Math.max(0, point.x)), Math.min(1, Math.max(0, point.y))];
  if (!size || Math.max(decimalsOf(like.x), decimalsOf(like.y)) <= 4)
    return { x: round(x, 4), y: round(y, 4) };
  return { x: Math.round(x * size.width) / size.width, y: Math.round(y * size.height) / size.height };
}
