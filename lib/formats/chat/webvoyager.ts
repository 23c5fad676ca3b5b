import type { Action, ScreenElement, Trajectory } from "@/lib/domain/trajectory/schema";
import { joinText } from "../json";
import type { Neighbours } from "../sources/neighbours";
import type { Turn } from "./conversation";

const isPlaceholder = (image: string): boolean => image.endsWith("{b64_img}");

export function isWebVoyager(turns: Turn[], files: Neighbours): boolean {
  return /^interact_messages\./i.test(files.name) || turns.some(({ images }) => images.some(isPlaceholder));
}

/** Drops the placeholders that stand for screenshots, and parts the task from the first observation. */
export function tidyTurns(turns: Turn[]): Turn[] {
  const first = turns.find(({ role }) => role === "user");
  return turns.flatMap((original) => {
    const turn = { ...original, images: original.images.filter((image) => !isPlaceholder(image)) };
    const at = original === first ? turn.text.indexOf("Observation:") : -1;
    if (at <= 0) return [turn];
    return [
      { role: turn.role, text: turn.text.slice(0, at).trim(), images: [] },
      { ...turn, text: turn.text.slice(at) },
    ];
  });
}

/** An observation lists its elements as `[8]: <input> "Search";`, parted by tabs. */
function findElement(id: string, observation: string): ScreenElement {
  const at = observation.indexOf(`[${id}]: `);
  const entry = at < 0 ? "" : observation.slice(at + id.length + 4, at + 300);
  const [, role, name] = /^(?:<(\w+)> )?"([^\t]*)"/.exec(entry) ?? [];
  return { id, role, name: name || undefined };
}

function readAction(raw: string, observation: string): Action {
  const [head = "", verb = "", label] = /^([a-z]*)\s*(?:\[?(\d+|window)\]?)?[\s;:]*/i.exec(raw) ?? [];
  const rest = raw.slice(head.length).replace(/^\[([^]*)\]$/, "$1");
  const target = label && /^\d/.test(label) ? findElement(label, observation) : undefined;
  const type = verb.toLowerCase() || "unknown";
  if (type === "answer") {
    const text = raw.slice(verb.length).replace(/^[\s;:]+/, "");
    return { type: "finish", raw, args: { text: text.replace(/^\[([^[\]]*)\]$/, "$1") } };
  }
  if (type === "type") return { type, raw, target, args: { text: rest } };
  if (type === "scroll")
    return { type, raw, target, args: { direction: /up|down/.exec(rest.toLowerCase())?.[0] } };
  return { type, raw, target };
}

/** Reads the `Thought:` and `Action:` sections of each turn, and finds the screenshot taken before it. */
export async function readWebVoyagerSteps(
  { steps, context }: Pick<Trajectory, "steps" | "context">,
  files: Neighbours,
): Promise<string[]> {
  const warnings: string[] = [];
  for (const [index, step] of steps.entries()) {
    const name = `screenshot${index + 1}.png`;
    const observation = (index === 0 ? context : step.context)?.at(-1)?.text ?? "";
    // A turn that follows a failed action is sent the error, and no screenshot is taken.
    const isRetry = index > 0 && observation !== "" && !observation.includes("Observation:");
    step.before = (await files.firstExisting([name])) ?? (isRetry ? steps[index - 1]?.before : undefined);
    if (!step.before && !isRetry) warnings.push(`Image ${name}: the file is missing.`);

    const text = step.message ?? "";
    const at = text.search(/^Action:/m) >= 0 ? text.search(/^Action:/m) : text.lastIndexOf("Action:");
    if (at < 0) continue;
    const thought = text.slice(0, at).replace(/^\s*Thought:/, "");
    const action = readAction(text.slice(at + "Action:".length).trim(), observation);
    step.reasoning = joinText([step.reasoning, thought.trim()]);
    step.message = undefined;
    step.actions = [action];
  }
  return warnings;
}
