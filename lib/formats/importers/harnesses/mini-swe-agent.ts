import { leftovers, toConversation, type Turn } from "../../chat/conversation";
import { readLogprobs } from "../../chat/logprobs";
import { readContent, readMessages } from "../../chat/openai-message";
import { FormatError } from "../../errors";
import { asId, asList, asObject, asText, isObject, type JsonObject, joinText, show } from "../../json";
import type { Draft, Importer } from "../importer";
import { kept, MESSAGE_FORMATS, policyOf, said, spans, takeTask, withoutCredentials } from "./shared";

const PROMPT =
  /mswea_bash_command|COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT|exactly ONE bash code block/;
const INSTRUCTIONS = /(?<=<\/pr_description>)\s*\S|\nYou can execute bash commands and edit files/;
const OUTPUT = /^<returncode>(-?\d+)<\/returncode>\n<output>\n([^]*)<\/output>\s{0,2}$/;
const FENCES = [
  ["```mswea_bash_command", "\n```"],
  ["<mswea_bash_command>", "</mswea_bash_command>"],
  ["<bash_code>", "</bash_code>"],
  ["```bash", "\n```"],
] as const;

/** With the Responses API, a model's turn is the whole response and a result is an item. */
function asChat(raw: unknown): unknown {
  if (!isObject(raw) || "role" in raw) return raw;
  const { type, output, call_id, extra, usage } = raw;
  if (type === "function_call_output") return { role: "tool", tool_call_id: call_id, content: output, extra };
  if (!Array.isArray(output)) return raw;
  const items = output.map(asObject);
  const thoughts = items.filter((item) => item.type === "reasoning");
  const others = items.filter((item) => item.type !== "reasoning" && item.type !== "function_call");
  return {
    role: "assistant",
    content: others.flatMap((item) => item.content ?? item),
    reasoning: readContent(thoughts.flatMap(({ summary, content }) => [summary, content].flat())).text,
    tool_calls: items
      .filter((item) => item.type === "function_call")
      .map((call) => ({ ...call, id: call.call_id ?? call.id })),
    extra,
    usage,
  };
}

/** The harness runs a reply's command only where there is exactly one. */
function takeCommand(turn: Turn, recorded: unknown[]): void {
  const found = FENCES.map(([open, close]) => spans(turn.text, open, close)).find((list) => list.length > 0);
  const block = found?.length === 1 ? found[0] : undefined;
  const commands = recorded.flatMap((action) => asText(asObject(action).command) ?? []);
  if (block && commands.length === 0) commands.push(block.inner.trim());
  if (block && commands.includes(block.inner.trim()))
    turn.text = joinText([turn.text.slice(0, block.start).trim(), turn.text.slice(block.end).trim()]) ?? "";
  turn.calls = commands.map((raw) => ({ action: { type: "bash", raw } }));
}

function asResult(turn: Turn): Turn {
  const [, code, output] = OUTPUT.exec(turn.text) ?? [];
  const failed = code !== undefined && code !== "0";
  const text = failed ? joinText([output?.trimEnd(), `Exit code ${code}`]) : output;
  return { ...turn, role: "tool", text: text ?? turn.text, error: failed || turn.error };
}

function readTurns(messages: unknown[]): Turn[] {
  let waiting = 0;
  return (messages.length > 0 ? readMessages(messages.map(asChat)) : []).map((turn) => {
    const { extra, ...fields } = turn.extra ?? {};
    const { actions, response, ...notes } = asObject(extra);
    const { usage, choices } = asObject(response);
    turn.extra = kept({ usage, ...fields, ...notes }, "raw_output", "submission");
    if (turn.role === "assistant") {
      if (!turn.calls?.length) takeCommand(turn, asList(actions));
      turn.logprobs ??= readLogprobs(asObject(asList(choices)[0]).logprobs);
      waiting = turn.calls?.length ?? 0;
      return turn;
    }
    if (turn.name === "exit") {
      // The command that submits has no other answer than the patch.
      if (waiting > 0 && notes.exit_status === "Submitted") return said("tool", turn.text);
      return said("system", joinText([show(notes.exit_status), turn.text]) ?? "", "Exit");
    }
    if (turn.role !== "tool" && (turn.role !== "user" || waiting <= 0 || notes.interrupt_type)) return turn;
    waiting--;
    return asResult(turn);
  });
}

function parse({ messages, info, ...rest }: JsonObject): Draft {
  if (!Array.isArray(messages)) throw new FormatError("The record holds no list of messages.");
  const all = readTurns(messages);
  const { goal, rest: turns } = takeTask(all, INSTRUCTIONS);
  const { context, steps, closing, warnings } = toConversation(turns);
  const { config, mini_version } = asObject(info);
  return {
    trajectory: {
      goal: { text: goal },
      policy: policyOf("mini-swe-agent", asObject(asObject(config).model).model_name, mini_version),
      context,
      steps,
      closing,
      metadata: kept({ ...rest, info: withoutCredentials(info), messageFields: leftovers(all) }),
    },
    idHint: asId(rest.instance_id) ?? "mini-swe-agent",
    warnings,
  };
}

export const miniSweAgent: Importer = {
  id: "mini-swe-agent",
  title: "mini-swe-agent",
  refines: MESSAGE_FORMATS,
  record: {
    detect: ({ trajectory_format, info, messages }) =>
      asText(trajectory_format)?.startsWith("mini-swe-agent") ??
      (Array.isArray(messages) && "exit_status" in asObject(info)),
    parse,
  },
  rows: {
    detect: ({ role, content }) => role === "system" && PROMPT.test(show(content)),
    parse: (messages) => parse({ messages }),
  },
};
