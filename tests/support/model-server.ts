import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { ChatMessage, ChatTool } from "@/lib/domain/judges/chat";
import { listen } from "./listen";

// A scripted stand-in for an OpenAI-compatible server, on loopback. It is no model.

export interface ModelCall {
  model: string;
  key: string | undefined;
  messages: ChatMessage[];
  /** The name and schema of the reply that was asked for. */
  format: { name: string; strict: boolean; schema: { properties: Record<string, unknown> } };
  /** Those on offer, and what the earlier calls were answered with. */
  tools: ChatTool[] | undefined;
  results: { answer?: string; error?: string; probesLeft: number }[];
  /** The text of the user's messages. */
  text: string;
  at: number;
}

export interface Scripted {
  /** The model's answer, or its raw `content`, or its `refusal`. */
  json?: unknown;
  content?: string;
  refusal?: string;
  /** Tools to call in place of an answer. Arguments that are text go out as they are. */
  calls?: [name: string, args?: object | string][];
  finish?: string;
  /** Null leaves out `usage`. */
  tokens?: number | null;
  /** An error, whose message quotes the key, as some providers' do. */
  status?: number;
  headers?: Record<string, string>;
  delayMs?: number;
  /** Never answers. */
  hang?: true;
}

export interface ModelServer {
  baseUrl: string;
  calls: ModelCall[];
  mostAtOnce: number;
  /** Where it returns nothing, the answer is `wellFormed`. */
  script: (call: ModelCall) => Scripted | undefined;
  close(): Promise<void>;
}

/** A judgment with these labels, which fails the run if one is -1. */
export const judgment = (labels: number[]): Record<string, unknown> => ({
  reasoning: "Scripted reasoning.",
  steps: labels.map((label, index) => ({ step: index + 1, explanation: `Scripted ${label}.`, label })),
  outcome: labels.includes(-1) ? -1 : 1,
});

function wellFormed({ format, text }: ModelCall): unknown {
  if (format.name !== "judgment") return { ok: true };
  return judgment(Array<number>(Number(/The run has (\d+) step/.exec(text)?.[1])).fill(1));
}

export async function startModelServer(
  script: ModelServer["script"] = () => undefined,
): Promise<ModelServer> {
  let open = 0;
  const server = createServer(async (request, response) => {
    if (request.url !== "/v1/chat/completions") return void response.writeHead(404).end();
    self.mostAtOnce = Math.max(self.mostAtOnce, ++open);
    response.once("close", () => open--);
    const body = await readText(request).catch(() => null);
    if (body === null) return;
    const { model, messages, tools, response_format } = JSON.parse(body) as Pick<
      ModelCall,
      "model" | "messages" | "tools"
    > & {
      response_format: { json_schema: ModelCall["format"] };
    };
    const text = messages
      .filter((message) => message.role === "user")
      .flatMap(({ content }) =>
        typeof content === "string"
          ? content
          : content.map((part) => (part.type === "text" ? part.text : "")),
      )
      .join("\n");
    const key = request.headers.authorization?.replace("Bearer ", "");
    const answered = messages.filter((message) => message.role === "tool");
    const asked = messages.flatMap((message) => (message.role === "assistant" ? message.tool_calls : []));
    // As OpenAI does, where a call has no result.
    if (asked.map(({ id }) => id).join() !== answered.map((result) => result.tool_call_id).join())
      return void response.writeHead(400).end();
    const results = answered.map(({ content }) => JSON.parse(content) as ModelCall["results"][number]);
    const call = {
      model,
      key,
      messages,
      tools,
      results,
      format: response_format.json_schema,
      text,
      at: Date.now(),
    };
    self.calls.push(call);

    const {
      json,
      content,
      refusal,
      calls,
      finish,
      tokens = 100,
      status,
      headers,
      delayMs,
      hang,
    } = self.script(call) ?? {};
    if (hang) return;
    if (delayMs) await sleep(delayMs);
    response.writeHead(status ?? 200, { "content-type": "application/json", ...headers });
    if (status) return void response.end(JSON.stringify({ error: { message: `Failed for key ${key}` } }));
    const tool_calls = calls?.map(([name, args = {}], at) => ({
      id: `call_${asked.length + at}`,
      type: "function",
      function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
    }));
    const message = calls
      ? { content: null, tool_calls }
      : refusal
        ? { content: null, refusal }
        : { content: content ?? JSON.stringify(json ?? wellFormed(call)) };
    response.end(
      JSON.stringify({
        choices: [
          {
            finish_reason: finish ?? (calls ? "tool_calls" : "stop"),
            message: { role: "assistant", ...message },
          },
        ],
        ...(tokens !== null && { usage: { total_tokens: tokens } }),
      }),
    );
  });
  const { origin, close } = await listen(server);
  const self: ModelServer = { baseUrl: `${origin}/v1`, calls: [], mostAtOnce: 0, script, close };
  return self;
}
