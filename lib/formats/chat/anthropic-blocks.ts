import {
  asId,
  asList,
  asObject,
  asText,
  type JsonObject,
  joinText,
  nonEmpty,
  show,
  unwrapJson,
} from "../json";
import { readContent } from "./content";
import { type Call, toResult, type Turn } from "./conversation";

type Blocks = Pick<Turn, "text" | "images" | "reasoning" | "calls" | "results" | "answer"> & {
  citations?: unknown[];
};

const typeOf = (block: unknown): string => asText(asObject(block).type) ?? "";
// Tools that the server runs have a prefix: `server_tool_use`, `mcp_tool_use`, `web_search_tool_result`.
const isUse = (block: unknown): boolean => typeOf(block).endsWith("tool_use");
const isResult = (block: unknown): boolean => typeOf(block).endsWith("tool_result");
const citationsOf = (block: unknown): unknown[] => asList(asObject(block).citations);

/** Whether a part of a message's content is of a kind that only Anthropic's API has. */
export function isAnthropicBlock(block: unknown): boolean {
  const type = typeOf(block);
  if (type === "image" || type === "document") return "source" in asObject(block);
  return type === "thinking" || type === "redacted_thinking" || isUse(block) || isResult(block);
}

function readUse(block: JsonObject): Call {
  const name = asText(block.name) ?? "unknown";
  const args = unwrapJson(block.input);
  // In a toolset, each action of the `computer` tool is a tool of its own.
  const action =
    block.toolset_name === "computer"
      ? { type: "computer", args: { action: name, ...asObject(args) } }
      : { type: name, args };
  return { id: asId(block.id), action: { ...action, raw: show(block.input) || undefined } };
}

function readResult(block: JsonObject): Turn {
  const { text, images, reasoning } = readContent(block.content);
  const { return_code } = asObject(block.content);
  const failed = block.is_error === true || typeOf(block.content).endsWith("_error") || Boolean(return_code);
  return {
    role: "tool",
    callId: asId(block.tool_use_id),
    text: joinText([reasoning, text]) ?? "",
    images,
    error: failed || undefined,
  };
}

/** A cited passage is a block of its own, even in the middle of a sentence. */
function rejoin(blocks: unknown[]): unknown[] {
  const joined: unknown[] = [];
  for (const block of blocks) {
    const [before, after] = [asObject(joined.at(-1)).text, asObject(block).text];
    if (typeof before !== "string" || typeof after !== "string") joined.push(block);
    else joined[joined.length - 1] = { type: "text", text: before + after };
  }
  return joined;
}

/** Reads content that may hold calls and results among its parts. Only the agent's `own` content has calls. */
export function readBlocks(content: unknown, own: boolean): Blocks {
  if (!Array.isArray(content)) return readContent(content);
  const citations = nonEmpty(content.flatMap(citationsOf));
  const calls: Call[] = [];
  const byId = new Map<string | undefined, Call>();
  const results: Turn[] = [];
  const parts: unknown[] = [];
  let answerAt: number | undefined;
  for (const block of citations ? rejoin(content) : content) {
    if (own && isUse(block)) {
      const call = readUse(asObject(block));
      calls.push(call);
      byId.set(call.id, call);
      answerAt = undefined;
    } else if (isResult(block)) {
      const result = readResult(asObject(block));
      const action = byId.get(result.callId)?.action;
      if (!action || action.result) results.push(result);
      else [action.result, answerAt] = [toResult(result), parts.length];
    } else parts.push(block);
  }
  const read: Blocks = { ...readContent(parts), calls, results: nonEmpty(results), citations };
  if (answerAt === undefined) return read;
  const answer = readContent(parts.slice(answerAt)).text || undefined;
  return { ...read, text: readContent(parts.slice(0, answerAt)).text, answer };
}
