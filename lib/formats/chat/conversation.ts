import type { Action, Message, Step, Trajectory } from "@/lib/domain/trajectory/schema";
import { type JsonObject, joinText, nonEmpty } from "../json";

export interface Call {
  id?: string;
  action: Action;
}

/** One message of any chat-shaped format. */
export interface Turn {
  role: "system" | "user" | "assistant" | "tool";
  name?: string;
  text: string;
  images: string[];
  reasoning?: string;
  calls?: Call[];
  /** What the agent said after calls that were answered within its own turn. */
  answer?: string;
  logprobs?: number[];
  /** Results of earlier calls that came in the same message, ahead of its own content. */
  results?: Turn[];
  /** The call that a tool message answers. */
  callId?: string;
  error?: boolean;
  /** Fields that have no place of their own. */
  extra?: JsonObject;
  warning?: string;
}

export interface Conversation extends Pick<Trajectory, "context" | "steps" | "closing"> {
  /** For each turn, the path at which it ended up, such as `steps.1` or `steps.1.actions.0.result`. */
  places: string[];
  warnings: string[];
}

interface OpenCall extends Call {
  step: number;
  place: string;
}

function toMessage({ role, name, text, images }: Turn): Message {
  return { role: role === "assistant" ? "tool" : role, name, text, images: nonEmpty(images) };
}

function toStep(turn: Turn, context: Message[]): Step {
  const actions = (turn.calls ?? []).map(({ action }) => action);
  const acts = actions.length > 0;
  const { name, images, text, reasoning, answer, logprobs, extra } = turn;
  if (images.length > 0) context.push({ role: "tool", name: "The agent's own images", text: "", images });
  return {
    context: nonEmpty(context),
    agent: name,
    reasoning: acts ? joinText([reasoning, text]) : reasoning,
    message: acts ? answer : joinText([text, answer]),
    actions,
    logprobs,
    metadata: extra,
  };
}

export function toResult({ text, error, images }: Pick<Turn, "text" | "error" | "images">): Action["result"] {
  return { text: text || undefined, error, images: nonEmpty(images) };
}

/** Makes a step of each assistant turn, and gives each result to its call. */
export function toConversation(turns: Turn[]): Conversation {
  const steps: Step[] = [];
  const places: string[] = [];
  // Ids repeat within a conversation, so each holds only the calls of the latest step that used it.
  const byId = new Map<string | undefined, OpenCall[]>();
  let latest: OpenCall[] = [];
  let context: Message[] | undefined;
  let pending: { message: Message; turn: number }[] = [];

  const settle = (path: string): Message[] => {
    const messages = pending.map(
      ({ message, turn }, index) => ((places[turn] = `${path}.${index}`), message),
    );
    pending = [];
    return messages;
  };

  const answered = ({ callId, name }: Turn): OpenCall | undefined => {
    const waiting = (byId.get(callId ?? "") ?? latest).filter(({ action }) => !action.result);
    if (callId === undefined) return waiting.find(({ action }) => action.type === name) ?? waiting[0];
    return waiting.find(({ id }) => id === callId || id === undefined);
  };

  const receive = (turn: Turn, position: number): void => {
    const call = turn.role === "tool" ? answered(turn) : undefined;
    if (!call) return void pending.push({ message: toMessage(turn), turn: position });
    call.action.result = toResult(turn);
    places[position] = `${call.place}.result`;
  };

  turns.forEach((turn, position) => {
    for (const result of turn.results ?? []) receive(result, position);
    if (turn.role === "assistant") {
      const step = steps.length;
      context ??= settle("context");
      steps.push(toStep(turn, settle(`steps.${step}.context`)));
      places[position] = `steps.${step}`;
      latest = (turn.calls ?? []).map(({ id, action }, index) => ({
        id,
        action,
        step,
        place: `steps.${step}.actions.${index}`,
      }));
      for (const call of latest) {
        const same = byId.get(call.id);
        if (same?.[0]?.step === step) same.push(call);
        else if (call.id !== undefined) byId.set(call.id, [call]);
      }
    } else receive(turn, position);
  });

  context ??= settle("context");
  const warnings = turns.map(({ warning }) => warning).filter((warning) => warning !== undefined);
  return { context: nonEmpty(context), steps, closing: nonEmpty(settle("closing")), places, warnings };
}

/** Takes the first user message as the goal. Its images stay in the context. */
export function takeGoal(turns: Turn[]): { goal: string; rest: Turn[] } {
  const index = turns.findIndex(
    ({ role, text, warning }) => role === "user" && !warning && text.trim() !== "",
  );
  const first = turns[index];
  if (!first) return { goal: "", rest: turns };
  // A request that answers a greeting stays in its place, or the dialogue would have a hole.
  if (turns.slice(0, index).some(({ role }) => role === "assistant"))
    return { goal: first.text, rest: turns };
  const remains = first.images.length > 0 ? [{ ...first, text: "" }] : (first.results ?? []);
  return { goal: first.text, rest: turns.toSpliced(index, 1, ...remains) };
}

/** The extra fields of the turns that are not steps, by position. */
export function leftovers(turns: Turn[]): JsonObject | undefined {
  const found: JsonObject = {};
  turns.forEach(({ role, extra }, index) => {
    if (role !== "assistant" && extra) found[index] = extra;
  });
  return nonEmpty(found);
}
