import type { Ranges, Value } from "@/lib/domain/cells/cell";
import type { Field } from "@/lib/domain/rubric/schema";

export type Parsed = { value: Value | null } | { error: string };

function parseRanges(text: string, stepCount: number): Parsed {
  if (/^none$/i.test(text)) return { value: [] };
  const ranges: Ranges = [];
  for (const part of text
    .replace(/\s*[-–—]\s*/g, "-")
    .split(/[\s,;]+/)
    .filter(Boolean)) {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    if (from === undefined) return { error: "Write steps like 1-3, 7." };
    const [first, last] = [Number(from), Number(to)];
    if (first > last) return { error: `${part} runs backwards.` };
    if (first < 1 || last > stepCount) return { error: `The steps run from 1 to ${stepCount}.` };
    ranges.push([first - 1, last - 1]);
  }
  return { value: ranges };
}

function parseStep(text: string, stepCount: number): Parsed {
  const number = Number(/^(?:step\s*)?(\d+)$/i.exec(text)?.[1]);
  return number >= 1 && number <= stepCount
    ? { value: number - 1 }
    : { error: `Write a step from 1 to ${stepCount}.` };
}

/** What was typed for a field with nothing to pick from. Nothing typed clears the answer. */
export function parseTyped({ type }: Field, typed: string, stepCount: number): Parsed {
  if (!typed.trim()) return { value: null };
  if (type === "text" || type === "agent") return { value: typed };
  const text = typed.normalize("NFKC").trim();
  if (type === "step") return parseStep(text, stepCount);
  if (type === "ranges") return parseRanges(text, stepCount);
  return /^\d{1,9}$/.test(text) ? { value: Number(text) } : { error: "Write a whole number." };
}
