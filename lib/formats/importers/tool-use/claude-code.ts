import { readRun } from "../../chat/read-run";
import { asObject, asText, type JsonObject } from "../../json";
import type { Draft, Importer } from "../importer";
import { Transcript } from "./claude-code-transcript";
import { splitSessions } from "./sessions";

const STREAM_TYPES = new Set<unknown>(["system", "result", "stream_event", "rate_limit_event"]);

const isMessage = ({ type, message }: JsonObject): boolean =>
  (type === "user" || type === "assistant") && asObject(message).role === type;
const isInit = ({ type, subtype }: JsonObject): boolean => type === "system" && subtype === "init";

function detect(line: JsonObject): boolean {
  const { type } = line;
  if (typeof type !== "string") return false;
  if (isMessage(line) || type === "file-history-snapshot" || (type === "summary" && "leafUuid" in line))
    return true;
  if ("session_id" in line) return STREAM_TYPES.has(type);
  // New versions keep adding bookkeeping lines, such as `queue-operation` and `custom-title`.
  return "sessionId" in line && ("parentUuid" in line || /^(mode|tag|[a-z]+-[a-z-]+)$/.test(type));
}

function readSession(lines: JsonObject[]): Draft {
  const messages = lines.filter(isMessage);
  const transcript = new Transcript(messages.every(({ isSidechain }) => isSidechain === true));
  const seen = new Set<unknown>();
  const outcomes: JsonObject[] = [];
  const titles: string[] = [];
  const init = lines.find(isInit);
  for (const line of lines) {
    const title = asText(line.summary ?? line.customTitle);
    // A resumed session may write its earlier lines again.
    if (asText(line.uuid) && seen.has(line.uuid)) transcript.leftOut.add("repeated");
    else if (line.type === "result") outcomes.push(line);
    else if (title && !isMessage(line)) titles.push(title);
    else if (line !== init) transcript.add(line);
    seen.add(line.uuid);
  }
  const turns = transcript.turns();
  // `--output-format json` holds nothing but the final answer.
  if (messages.length === 0)
    for (const { result } of outcomes)
      turns.push({ role: "assistant", text: asText(result) ?? "", images: [] });

  const { sessionId, session_id, agentId, version, cwd, gitBranch } = messages[0] ?? outcomes[0] ?? {};
  const { tools, ...settings } = init ?? {};
  const session = asText(sessionId ?? session_id);
  return readRun(turns, {
    idHint: asText(agentId) ?? session ?? "claude-code",
    model: transcript.model ?? settings.model,
    tools: Array.isArray(tools) ? tools.map((name: unknown) => ({ name })) : undefined,
    metadata: {
      sessionId: session,
      agentId,
      version,
      cwd,
      gitBranch,
      titles: titles.length > 0 ? titles : undefined,
      settings: init && settings,
      outcomes: outcomes.length > 0 ? outcomes : undefined,
      linesLeftOut: transcript.leftOut.counts,
    },
  });
}

function parse(rows: unknown[]): Draft[] {
  let current: unknown;
  const opens = (line: JsonObject): boolean => {
    const id = line.sessionId ?? line.session_id;
    const isFirst =
      isInit(line) || (line.parentUuid === null && line.isSidechain !== true && line.type !== "system");
    if (!isFirst || id === current) return false;
    current = id;
    return true;
  };
  return splitSessions(rows, opens, (line) => isMessage(line) || line.type === "result").map(readSession);
}

export const claudeCode: Importer = { id: "claude-code", title: "Claude Code", rows: { detect, parse } };
