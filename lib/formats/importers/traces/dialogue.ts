import type { Action } from "@/lib/domain/trajectory/schema";
import type { Call, Turn } from "../../chat/conversation";
import { joinText, nonEmpty, show } from "../../json";
import { type Activity, factsOf, type ModelCall, readToolRun, toolName } from "./activity";
import { callsAsText, History } from "./history";
import { addReply } from "./messages";

const note = (name: string, text: string, images: string[] = []): Turn => ({
  role: "system",
  name,
  text,
  images,
});

/** Lays the model calls and tool runs of a trace out as one conversation, with each result on its action. */
export class Dialogue {
  readonly turns: Turn[] = [];
  readonly #history: History;
  readonly #byId = new Map<string | undefined, Call>();
  /** For each tool, the calls of the latest reply that used it which no span has run yet. */
  readonly #waiting = new Map<string, Call[]>();
  readonly #answered = new Set<Call>();
  readonly #ran = new Set<Call>();
  #latest?: Turn;

  constructor(request?: Turn) {
    this.#history = new History(request);
  }

  #callAnswered({ role, name, text, callId }: Turn, follows?: Turn): Call | undefined {
    // smolagents hands a result back as a user message.
    const observes =
      role === "user" && /^(Call id: .*\n)?Observation:/.test(text) && follows?.calls?.length === 1;
    if (role !== "tool" && !observes) return undefined;
    const named = this.#byId.get(callId);
    if (named && !this.#answered.has(named)) return named;
    const open = ((follows ?? this.#latest)?.calls ?? []).filter(
      (call) => !this.#answered.has(call) && (!callId || !call.id || call.id === callId),
    );
    return open.find(({ action }) => action.type === name) ?? open[0];
  }

  #hear(turn: Turn, follows?: Turn): void {
    const { role, name, text, images, error } = turn;
    const call = this.#callAnswered(turn, follows);
    if (call) {
      // What the model was told replaces what the tool's span recorded.
      const { action } = call;
      this.#answered.add(call);
      const ran = action.result;
      action.result = {
        text: text || ran?.text,
        error: error ?? ran?.error,
        images: nonEmpty(images) ?? ran?.images,
      };
    } else if (role === "assistant") {
      const said = joinText([turn.reasoning, text, ...callsAsText(turn), turn.answer]);
      this.turns.push(note("An earlier reply", said ?? "", images));
    } else this.turns.push(role === "tool" ? note(name ?? "An earlier result", text, images) : turn);
  }

  addCall(activity: Activity, { input, output, model, logprobs }: ModelCall): void {
    const name = activity.agent ?? output.find(({ role }) => role === "assistant")?.name;
    const reply: Turn = { role: "assistant", name, text: "", images: [], calls: [], logprobs };
    for (const turn of output) if (turn.role === "assistant") addReply(reply, turn);
    const { turns, follows, reworded } = this.#history.add(input, reply);
    for (const turn of turns) this.#hear(turn, follows);

    reply.extra = { model, ...factsOf(activity), rewordedReplies: nonEmpty(reworded) };
    this.turns.push(reply);
    this.#latest = reply;
    for (const { action } of reply.calls ?? []) this.#waiting.set(action.type, []);
    for (const call of reply.calls ?? []) {
      if (call.id) this.#byId.set(call.id, call);
      this.#waiting.get(call.action.type)?.push(call);
    }
    for (const turn of output) if (turn.role !== "assistant") this.#hear(turn, reply);
    if (activity.span.error) this.turns.push(note("The model call failed", activity.span.error));
  }

  /** Says whether the span was a tool's run. One that is not marked as such counts if a call names it. */
  addTool({ span, kind }: Activity): boolean {
    const waiting = (this.#waiting.get(toolName(span)) ?? []).filter((call) => !this.#ran.has(call));
    if (kind !== "tool" && (kind === "aside" || kind === "evaluator" || waiting.length === 0)) return false;
    const { name, callId, args, text, images } = readToolRun(span);
    const result: Action["result"] = {
      text: joinText([text, text.includes(span.error ?? "") ? undefined : span.error]),
      error: span.error ? true : undefined,
      images: nonEmpty(images),
    };
    const recorded = Object.values(result).some(Boolean) ? result : undefined;
    const call =
      this.#byId.get(callId) ?? waiting.find(({ action }) => show(action.args) === show(args)) ?? waiting[0];
    if (call) {
      if (this.#ran.has(call)) return false;
      this.#ran.add(call);
      call.action.result ??= recorded;
    } else if (this.#latest) {
      // Code that the model wrote, or the framework, ran a tool that no call names.
      const extra = { id: callId, action: { type: name, args, result: recorded } };
      const reply = this.#latest;
      // Text beside no call was said to the user, and does not become reasoning now.
      if (reply.calls?.length === 0) [reply.answer, reply.text] = [joinText([reply.text, reply.answer]), ""];
      reply.calls?.push(extra);
      this.#answered.add(extra);
    } else this.turns.push(note(name, joinText([show(args), result.text]) ?? "", images));
    return true;
  }
}
