import { phrasePattern } from "@/components/text/find-ranges";
import { hideBase64 } from "@/components/text/shorten";
import { parseJson } from "@/components/text/sniff";
import type { MessageView, RunView, StepView } from "@/lib/domain/trajectory/view";
import { distinctRaw } from "./action-text";

/** Stands for the system prompt, tools and reference answer wherever a step's index is expected. */
export const CONTEXT = -1;

/** The nth match in a step. */
export interface Hit {
  step: number;
  nth: number;
}

const MAX_HITS_IN_STEP = 500;

/** A value as it reads on screen: JSON decoded, base64 left out. */
function readable(value: unknown, depth = 0): string {
  if (value === undefined || depth > 30) return "";
  const decoded = typeof value === "string" ? (parseJson(value) ?? value) : value;
  if (typeof decoded !== "object" || decoded === null) return hideBase64(String(decoded));
  const named = !Array.isArray(decoded);
  return Object.entries(decoded)
    .map(([name, child]) => (named ? `${name}: ` : "") + readable(child, depth + 1))
    .join("\n");
}

const texts = (messages: MessageView[] = []): string[] => messages.map(({ text }) => text);

function stepValues({ context, reasoning, message, actions }: StepView): unknown[] {
  const acted = actions.map((action) => [
    action.type,
    action.args,
    action.target?.name,
    distinctRaw(action),
    action.result?.text,
  ]);
  return [texts(context), reasoning, message, acted];
}

/** The text of the context, then of each step. */
export function searchableTexts(run: RunView, reference?: string): string[] {
  const last = run.steps.length - 1;
  return [
    readable([reference, texts(run.context), run.tools]),
    ...run.steps.map((step, index) => readable([stepValues(step), index === last ? texts(run.closing) : []])),
  ];
}

/** `elsewhere` names steps that match in text which has not been loaded. */
export function findHits(searchable: string[], query: string, elsewhere: number[] = []): Hit[] {
  if (!query.trim()) return [];
  const pattern = phrasePattern(query);
  return searchable.flatMap((text, position) => {
    const step = position + CONTEXT;
    const count = text.match(pattern)?.length ?? Number(elsewhere.includes(step));
    return Array.from({ length: Math.min(count, MAX_HITS_IN_STEP) }, (_, nth) => ({ step, nth }));
  });
}

/** The hit after or before the current one, wrapping round; with none current, the nearest to `index`. */
export function nextHit(hits: Hit[], current: Hit | undefined, index: number, way: 1 | -1): Hit | undefined {
  const from = current ?? { step: index, nth: -0.5 };
  const order = (hit: Hit): number => hit.step - from.step || hit.nth - from.nth;
  return way === 1
    ? (hits.find((hit) => order(hit) > 0) ?? hits[0])
    : (hits.findLast((hit) => order(hit) < 0) ?? hits.at(-1));
}
