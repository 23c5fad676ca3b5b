import { cut, cutReadably } from "./cut";
import type { Step } from "./schema";
import { sum } from "../sums";

export const RUN_CHARS = 2_000_000;
export const STRING_CHARS = 20_000;
/** Any shorter and a string says nothing. */
const LEAST_CHARS = 40;

type Change = (text: string) => string;

/** The highest cap on `sizes` at which they fit the budget together. */
function fairShare(sizes: number[], budget: number): number {
  let left = budget;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return Infinity;
}

function inData(value: unknown, change: Change): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => inData(item, change));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [cut(key, STRING_CHARS), inData(item, change)]),
  );
}

/** Changes what people read, and leaves alone what the viewer acts on: roles and image references. */
function inStep(
  { context, actions, before, after, metadata, logprobs, ...words }: Step,
  change: Change,
): Step {
  const within = <T>(value: T): T => inData(value, change) as T;
  return {
    ...within(words),
    context: context?.map(({ role, images, ...message }) => ({ role, images, ...within(message) })),
    actions: actions.map(({ result, ...action }) => ({
      ...within(action),
      result: result && { ...result, text: within(result.text) },
    })),
    before,
    after,
  };
}

interface Measure {
  step: Step;
  lengths: number[];
  /** The size of its JSON, once no string is over the limit. */
  size: number;
}

function measure(step: Step): Measure {
  const lengths: number[] = [];
  const frame = inStep(step, (text) => (lengths.push(text.length), ""));
  const capped = lengths.map((length) => Math.min(length, STRING_CHARS));
  return { step, lengths, size: JSON.stringify(frame).length + sum(capped) };
}

/** For a step whose bulk is many small values, which cutting strings cannot shrink. */
function flatten(step: Step): Step {
  const actions = step.actions.map((action) =>
    typeof action.args === "object" ? { ...action, args: JSON.stringify(action.args) } : action,
  );
  return { ...step, actions, elements: undefined };
}

function capFor({ lengths, size }: Measure, share: number): number {
  const capped = lengths.map((length) => Math.min(length, STRING_CHARS));
  return Math.min(STRING_CHARS, fairShare(capped, share - (size - sum(capped))));
}

function clipStep(measured: Measure, share: number): Step | null {
  const { step } = measured;
  const cap = capFor(measured, share);
  if (measured.size <= share && measured.lengths.every((length) => length <= cap)) return null;
  if (cap >= LEAST_CHARS) return inStep(step, (text) => cutReadably(text, cap));
  const flat = flatten(step);
  const flatCap = Math.max(LEAST_CHARS, capFor(measure(flat), share));
  return inStep(flat, (text) => cutReadably(text, flatCap));
}

/**
 * Shortened steps, without metadata, so that a whole run can be sent at once. Null where a step fits as it is.
 * Small steps stay whole, and the large ones share what is left.
 */
export function clipSteps(steps: Step[], budget = RUN_CHARS): (Step | null)[] {
  const measures = steps.map(measure);
  const share = fairShare(
    measures.map(({ size }) => size),
    budget,
  );
  return measures.map((measured) => clipStep(measured, share));
}
