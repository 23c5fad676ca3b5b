import { sumOf } from "@/lib/domain/sums";
import { toConversation, type Turn } from "../../chat/conversation";
import { FormatError } from "../../errors";
import { readComputerCalls } from "../../gui/computer-tool";
import { type JsonObject, nonEmpty, show } from "../../json";
import type { Draft } from "../importer";
import { factsOf } from "./activity";
import { payloadOf } from "./dialects";
import { Dialogue } from "./dialogue";
import { requestOf } from "./messages";
import type { Span } from "./span";
import { toTimeline } from "./timeline";

export interface Trace {
  spans: Span[];
  /** What the whole trace was given, where the format records that apart from its spans. */
  input?: unknown;
  metadata?: JsonObject;
}

const isRequest = ({ role, text, warning }: Turn): boolean =>
  role === "user" && !warning && text.trim() !== "";

/**
 * The goal is the trace's own input where the first prompt holds it. Otherwise it opens the user's last
 * turn in that prompt: what comes before belongs to earlier traces of the same chat.
 */
function findGoal(prompt: Turn[], stated?: Turn): { goal: string; request?: Turn } {
  const holder = stated && prompt.findLast((turn) => isRequest(turn) && turn.text.includes(stated.text));
  if (holder) return { goal: stated.text, request: holder };
  const last = prompt.findLastIndex(isRequest);
  const reply = prompt.findLastIndex(({ role }, index) => role === "assistant" && index < last);
  const request = prompt.slice(reply + 1).find(isRequest);
  return { goal: (request ?? stated)?.text ?? "", request };
}

/** The goal is not said again in the context, unless that would leave a hole in an earlier dialogue. */
function withoutGoal(turns: Turn[], goal: string, request?: Turn): Turn[] {
  if (request?.text.trim() !== goal.trim()) return turns;
  return turns.flatMap((turn) =>
    turn !== request ? turn : turn.images.length > 0 ? { ...turn, text: "" } : [],
  );
}

function commonest(names: (string | undefined)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const name of names) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

function toRun({ spans, input, metadata }: Trace): Draft | "no call" | "no messages" {
  const { activities, silentCalls } = toTimeline(spans);
  const calls = activities.flatMap(({ call, span }) => (call ? { ...call, span } : []));
  const [first] = calls;
  if (!first) return silentCalls > 0 ? "no messages" : "no call";

  const root = activities.find(({ span }) => !span.parentId)?.span ?? first.span;
  const given = requestOf(input ?? (root === first.span ? undefined : payloadOf(root.attributes, "input")));
  const { goal, request } = findGoal(first.input, given.findLast(isRequest));
  const dialogue = new Dialogue(request);
  const otherSpans: JsonObject[] = [];
  for (const activity of activities) {
    if (activity.call) dialogue.addCall(activity, activity.call);
    else if (!dialogue.addTool(activity)) otherSpans.push(factsOf(activity));
  }

  const has = (wanted: Turn["role"]): boolean => first.input.some(({ role }) => role === wanted);
  const system = has("system") ? [] : given.filter(({ role }) => role === "system");
  const turns = has("assistant") ? dialogue.turns : withoutGoal(dialogue.turns, goal, request);
  const { context, steps, closing, warnings } = toConversation([...system, ...turns]);
  readComputerCalls(steps, context);
  const agents = [...new Set(steps.map(({ agent }) => agent))];
  steps.forEach((step, index) => {
    if (agents.length === 1) step.agent = undefined;
    if (calls[index]?.garbled)
      warnings.push(
        `The messages of step ${index + 1} are cut off or not valid JSON, and are shown as text.`,
      );
    if (calls[index]?.span.incomplete)
      warnings.push(`The exporter dropped part of step ${index + 1}'s span, so messages may be missing.`);
  });
  if (silentCalls > 0) warnings.push(`${silentCalls} model call(s) recorded no messages, and are not steps.`);

  const model = commonest(calls.map((call) => call.model));
  const tools = new Map(calls.flatMap((call) => call.tools.map((tool) => [show(tool), tool])));
  return {
    trajectory: {
      id: root.traceId,
      goal: { text: goal },
      policy: model === undefined ? undefined : { name: model },
      context,
      tools: nonEmpty([...tools.values()]),
      steps,
      closing,
      metadata: {
        ...metadata,
        agents: nonEmpty(agents.filter(Boolean)),
        resource: nonEmpty(first.span.resource ?? {}),
        otherSpans: nonEmpty(otherSpans),
      },
    },
    idHint: "trace",
    pixels: true,
    warnings,
  };
}

/** One run for each trace that has a model call. The first run's warnings count the traces that have none. */
export function toRuns(traces: Trace[]): Draft[] {
  const results = traces.map(toRun);
  const runs = results.filter((result) => typeof result !== "string");
  if (results.includes("no messages") && runs.length === 0) {
    throw new FormatError(
      "The model calls hold no messages. Turn on content capture in the instrumentation, and record again.",
    );
  }
  if (runs.length === 0) {
    const count = sumOf(traces, ({ spans }) => spans.length);
    throw new FormatError(`Found no model call among ${count} span(s), so there are no steps to label.`);
  }
  const left = traces.length - runs.length;
  if (left > 0)
    runs[0]?.warnings?.push(`${left} other trace(s) hold no model call with messages, and were left out.`);
  return runs;
}
