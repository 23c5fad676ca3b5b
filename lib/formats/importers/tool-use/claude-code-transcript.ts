import type { Turn } from "../../chat/conversation";
import { readContent, readMessages } from "../../chat/openai-message";
import { asObject, asText, type JsonObject, nonEmpty } from "../../json";
import { Subagents } from "./claude-code-agents";
import { Tally } from "./sessions";

interface Entry extends JsonObject {
  role: Turn["role"];
  name?: string;
  content: unknown[];
}

const COMMAND = /^\s*<command-(name|message)>/;
const LOCAL = /^\s*(<local-command-|Caveat: The messages below)/;
/** What Claude Code itself adds to a user's message. */
const INJECTED = /^\s*<(system-reminder|ide_opened_file|ide_selection|task-notification)>[^]*<\/\1>\s*$/;

const blocksOf = (content: unknown): unknown[] => (Array.isArray(content) ? content : [content]);
const textOf = (block: unknown): string => asText(block) ?? asText(asObject(block).text) ?? "";
const isResult = (block: unknown): boolean => asObject(block).type === "tool_result";

function tagged(text: string, tag: string): string {
  const [from, to] = [text.indexOf(`<${tag}>`), text.indexOf(`</${tag}>`)];
  return from < 0 || to < from ? "" : text.slice(from + tag.length + 2, to);
}

/** Gathers the lines of a session into messages. */
export class Transcript {
  readonly leftOut = new Tally();
  /** The model of the first reply. */
  model?: string;
  readonly #entries: Entry[] = [];
  readonly #subagents = new Subagents();
  /** Each agent's latest reply, which may go on in later lines. */
  readonly #replies = new Map<string | undefined, Entry>();
  /** The lines that a user's request has followed. */
  readonly #followed = new Set<unknown>();
  /** Slash commands and their expansions, which belong to the run only if the agent answers them. */
  #held: Entry[] = [];

  /** A subagent's `own` file has no main agent, so its prompt is the request. */
  constructor(private readonly own: boolean) {}

  add(line: JsonObject): void {
    const agent = this.#subagents.of(line);
    const message = asObject(line.message);
    const attachment = asObject(line.attachment);
    if (line.type === "assistant") this.#reply(line, message, agent);
    else if (line.type === "user") this.#request(line, blocksOf(message.content), agent);
    else if (attachment.type === "queued_command") this.#request({}, blocksOf(attachment.prompt), agent);
    else if (line.type === "system" && line.subtype !== "local_command" && asText(line.content))
      this.#entries.push({ role: "system", content: [line.content] });
    else this.leftOut.add(line.type);
  }

  turns(): Turn[] {
    this.#dropHeld();
    const turns = this.#entries.length > 0 ? readMessages(this.#entries) : [];
    const shared = turns.some(({ role, name }) => role === "assistant" && name);
    return turns.map((turn) =>
      shared && turn.role === "assistant" ? { ...turn, name: turn.name ?? "Main agent" } : turn,
    );
  }

  #dropHeld(): void {
    this.#held.splice(0).forEach(() => this.leftOut.add("local-command"));
  }

  #reply(line: JsonObject, { id, model, content, stop_reason, usage }: JsonObject, name?: string): void {
    const blocks = blocksOf(content);
    // An API error is written as a reply, which no model gave.
    if (model === "<synthetic>") return void this.#entries.push({ role: "system", content: blocks });
    this.model ??= asText(model);
    for (const entry of this.#held.splice(0)) this.#entries.push(entry);
    const open = this.#replies.get(name);
    if (open && id && open.id === id) {
      for (const block of blocks) open.content.push(block);
      return void Object.assign(open, { stop_reason, usage });
    }
    const entry: Entry = {
      role: "assistant",
      name,
      content: [...blocks],
      id,
      model,
      stop_reason,
      usage,
      timestamp: line.timestamp,
    };
    this.#replies.set(name, entry);
    this.#entries.push(entry);
  }

  #request(line: JsonObject, blocks: unknown[], agent?: string): void {
    if (blocks.some(isResult)) return void this.#entries.push({ role: "user", content: blocks });
    const { text } = readContent(blocks);
    if (LOCAL.test(text)) {
      this.#dropHeld();
      return this.leftOut.add("local-command");
    }
    if (line.isMeta === true || line.isSynthetic === true)
      return void this.#held.push({ role: "system", content: blocks });
    this.#dropHeld();
    this.#replies.delete(agent);
    if (COMMAND.test(text)) {
      const typed = `${tagged(text, "command-name")} ${tagged(text, "command-args")}`.trim();
      return void this.#held.push({ role: "user", content: [typed || text] });
    }
    if (line.isCompactSummary === true) return void this.#entries.push({ role: "system", content: blocks });
    if (agent && !this.own)
      return void this.#entries.push({ role: "system", name: `To ${agent}`, content: blocks });

    if (asText(line.parentUuid) && this.#followed.has(line.parentUuid))
      this.#entries.push({
        role: "system",
        content: ["The user went back to an earlier point and asked again."],
      });
    this.#followed.add(line.parentUuid);
    const added = nonEmpty(blocks.filter((block) => INJECTED.test(textOf(block))));
    const typed = nonEmpty(blocks.filter((block) => !INJECTED.test(textOf(block))));
    if (added) this.#entries.push({ role: "system", content: added });
    if (typed) this.#entries.push({ role: "user", content: typed });
  }
}
