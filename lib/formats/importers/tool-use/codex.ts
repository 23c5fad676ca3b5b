import type { Turn } from "../../chat/conversation";
import { readRun } from "../../chat/read-run";
import { isResponsesItem, readItems } from "../../chat/responses-items";
import {
  asList,
  asNumber,
  asObject,
  asText,
  isObject,
  type JsonObject,
  joinText,
  show,
  unwrapJson,
} from "../../json";
import type { Draft, Importer } from "../importer";
import { splitSessions, Tally } from "./sessions";

const LINE_TYPES = new Set<unknown>([
  "session_meta",
  "response_item",
  "turn_context",
  "event_msg",
  "compacted",
]);
/** What Codex itself sends in the user's name. */
const INJECTED =
  /^\s*(# AGENTS\.md instructions|<(environment_context|\w+_instructions|turn_aborted|user_shell_command|skill|subagent_notification)>)/;
const FAILED = /^(Exit code:|(?:Chunk ID: .*\n)?Wall time: .*\nProcess exited with code) -?[1-9]/;

/** Older rollouts open with a bare header, and their items have no envelope. */
function isOldHeader(row: JsonObject): boolean {
  const { id, timestamp, instructions, git, ...others } = row;
  return (
    typeof id === "string" &&
    typeof timestamp === "string" &&
    ("instructions" in row || isObject(git)) &&
    Object.keys(others).length === 0
  );
}

function unwrap(row: JsonObject): { type: unknown; payload: JsonObject } {
  if (isObject(row.payload)) return { type: row.type, payload: row.payload };
  if (isOldHeader(row)) return { type: "session_meta", payload: row };
  return { type: "type" in row || "role" in row ? "response_item" : row.record_type, payload: row };
}

function tidy(turn: Turn): Turn {
  if (turn.role === "user" && INJECTED.test(turn.text)) return { ...turn, role: "system" };
  if (turn.role !== "tool") return turn;
  if (FAILED.test(turn.text)) return { ...turn, error: true };
  const { output, metadata, ...others } = asObject(turn.text.startsWith("{") && unwrapJson(turn.text));
  const code = asNumber(asObject(metadata).exit_code);
  if (typeof output !== "string" || code === undefined || Object.keys(others).length > 0) return turn;
  return code === 0
    ? { ...turn, text: output }
    : { ...turn, text: `Exit code: ${code}\n${output}`, error: true };
}

/** The few lines beside the items that bear on what the agent did next. */
function noticeOf(type: unknown, payload: JsonObject): string | undefined {
  if (type === "compacted")
    return joinText(["The conversation so far was compacted.", show(payload.message)]);
  if (payload.type === "thread_rolled_back")
    return `The user took back the last ${show(payload.num_turns)} turn(s).`;
  return payload.type === "error" ? show(payload.message) : undefined;
}

function readSession(rows: JsonObject[]): Draft {
  const items: unknown[] = [];
  const leftOut = new Tally();
  let [session, settings, usage]: (JsonObject | undefined)[] = [];
  for (const { type, payload } of rows.map(unwrap)) {
    const notice = noticeOf(type, payload);
    if (notice) items.push({ role: "system", content: notice });
    else if (type === "response_item" && payload.type !== "ghost_snapshot") items.push(payload);
    else if (type === "session_meta" && !session) session = payload;
    else if (type === "turn_context" && !settings) settings = payload;
    else if (payload.type === "token_count" && isObject(payload.info)) usage = payload.info;
    else leftOut.add(payload.type ?? type);
  }
  const { instructions, base_instructions, ...about } = session ?? {};
  const prompts = [asObject(base_instructions).text ?? base_instructions, instructions].filter(asText);
  const turns = readItems([...prompts.map((content) => ({ role: "system", content })), ...items]);
  return readRun(turns.map(tidy), {
    idHint: asText(about.id) ?? "codex",
    model: settings?.model ?? about.model,
    metadata: { session: about, settings, usage, linesLeftOut: leftOut.counts },
  });
}

/** The first versions wrote a whole session as one object. */
const isWhole = ({ session, items }: JsonObject): boolean =>
  isObject(session) && asList(items).some(isResponsesItem);

function toLines(row: unknown): unknown[] {
  if (!isObject(row) || !isWhole(row)) return [row];
  return [{ type: "session_meta", payload: row.session }, ...asList(row.items)];
}

function parse(rows: unknown[]): Draft[] {
  const is = (type: string) => (row: JsonObject) => unwrap(row).type === type;
  return splitSessions(rows.flatMap(toLines), is("session_meta"), is("response_item")).map(readSession);
}

export const codex: Importer = {
  id: "codex",
  title: "Codex",
  rows: {
    detect: (row) =>
      (LINE_TYPES.has(row.type) && isObject(row.payload)) ||
      isOldHeader(row) ||
      isWhole(row) ||
      row.record_type === "state",
    parse,
  },
};
