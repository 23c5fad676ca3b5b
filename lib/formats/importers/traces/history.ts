import { createHash } from "node:crypto";
import type { Call, Turn } from "../../chat/conversation";
import { show } from "../../json";

/** A place in the tree of all the prompts so far. */
interface Prefix {
  next: Map<string, Prefix>;
  /** The reply of the latest call whose prompt ended here. */
  reply?: Turn;
}

export interface News {
  turns: Turn[];
  /** The reply that this prompt carries on from. */
  follows?: Turn;
  /** Earlier replies that the framework sent back in other words. */
  reworded: string[];
}

/** A reply this long that turns up inside an assistant message is being quoted. */
const QUOTE_CHARS = 40;

function digest(...parts: string[]): string {
  const hash = createHash("sha1");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("base64");
}

const callKey = ({ id, action }: Call): string => digest("call", action.type, id ?? show(action.args));
const callKeys = ({ calls = [] }: Turn): string[] => calls.map(callKey);
/** Leaves out images, and the text of a result, since frameworks prune both from old turns. */
const looseKey = ({ role, text, callId }: Turn): string =>
  digest(role, role === "tool" && callId ? callId : text.trim());
const exactKey = (turn: Turn): string =>
  digest(turn.role, turn.text, turn.callId ?? "", turn.images.join(), callKeys(turn).join());

export function callsAsText({ calls = [] }: Turn): string[] {
  return calls.map(({ action }) => `${action.type}(${show(action.args)})`);
}

/** Tells what is new in each prompt of a run, where each may repeat all, some or none of what came before. */
export class History {
  readonly #root: Prefix = { next: new Map() };
  readonly #seen = new Set<string>();
  readonly #replies = new Map<string, Turn>();
  readonly #request?: string;
  #latest?: Turn;

  /** `request` is the message that set the task. Agents that are handed it again are not told anything new. */
  constructor(request?: Turn) {
    this.#request = request && exactKey(request);
  }

  #keysOf(reply: Turn): string[] {
    return reply.calls?.length ? callKeys(reply) : [looseKey(reply)];
  }

  #remember(turn: Turn, reply: Turn): void {
    for (const key of this.#keysOf(turn)) this.#replies.set(key, reply);
  }

  #original(turn: Turn): Turn | undefined {
    return turn.role === "assistant" ? this.#replies.get(this.#keysOf(turn).at(-1) ?? "") : undefined;
  }

  #quoted({ text }: Turn): Turn | undefined {
    const said = (this.#latest?.text || this.#latest?.answer || "").trim();
    return said.length >= QUOTE_CHARS && text.includes(said) ? this.#latest : undefined;
  }

  add(prompt: Turn[], reply: Turn): News {
    const reworded: string[] = [];
    let follows: Turn | undefined;
    let lastReply = -1;
    let place = this.#root;
    const entries = prompt.map((turn, index) => {
      const key = exactKey(turn);
      const known = place.next.get(key);
      let original = this.#original(turn);
      if (!original && turn.role === "assistant") {
        original = place.reply ?? this.#quoted(turn);
        if (original) reworded.push([turn.text, ...callsAsText(turn)].join("\n"));
        if (original) this.#remember(turn, original);
      }
      if (original) [follows, lastReply] = [original, index];
      const next = known ?? { next: new Map() };
      place.next.set(key, next);
      place = next;
      return { turn, key, echo: original !== undefined, resent: known !== undefined };
    });
    place.reply = reply;

    const opening = prompt.findIndex(({ role }) => role !== "system");
    const turns = entries.flatMap(({ turn, key, echo, resent }, index) => {
      const seen = this.#seen.has(looseKey(turn));
      const setsTask = index < opening || (index === opening && key === this.#request);
      if (echo || (seen && (setsTask || index < lastReply))) return [];
      // A prompt of one message comes from a framework that sends only what is new, even if it was said before.
      return resent && opening < prompt.length - 1 ? [] : [turn];
    });
    for (const turn of turns) this.#seen.add(looseKey(turn));
    this.#remember(reply, reply);
    this.#latest = reply;
    return { turns, follows, reworded };
  }
}
