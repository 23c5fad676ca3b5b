import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { ChatRequest, Completion } from "@/lib/domain/judges/chat";
import { shouldRetry } from "@/lib/domain/judges/retry";
import type { ModelEndpoint } from "../db/generated/client";
import { readBounded } from "../http/read-bounded";
import { openKey } from "../outbound/keys";
import { runtime } from "../runtime/current";

// Nothing that a provider says in an error is passed on, as some quote the key.

const MOST_BYTES = 4 * 1024 * 1024;
const MOST_CALLS = 100;
const CHARS_A_TOKEN = 4;
const TOKENS_AN_IMAGE = 1000;

interface Again {
  again: (header: string) => string | null;
  detail: string;
}

export class EndpointFault extends Error {
  override name = "EndpointFault";
}

const count = z.number().min(0).max(1e9);
const usageSchema = z.object({
  usage: z.union([
    z.object({ total_tokens: count.positive() }).transform((usage) => usage.total_tokens),
    z
      .object({ prompt_tokens: count.positive(), completion_tokens: count })
      .transform((usage) => usage.prompt_tokens + usage.completion_tokens),
  ]),
});
// Loose, as some providers add fields that they want back. Others give no id, or the arguments parsed.
const callSchema = z.looseObject({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});
const replySchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({
        content: z.string().nullish(),
        refusal: z.string().nullish(),
        tool_calls: z.array(callSchema).max(MOST_CALLS).nullish(),
      }),
    }),
  ),
});

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function estimateTokens({ messages, tools }: ChatRequest, reply: string): number {
  const calls = messages.flatMap((message) => (message.role === "assistant" ? message.tool_calls : []));
  const rest = reply + (tools ? JSON.stringify(tools) : "") + (calls[0] ? JSON.stringify(calls) : "");
  const sizes = messages
    .flatMap(({ content }) =>
      typeof content === "string" ? { type: "text" as const, text: content } : (content ?? []),
    )
    .map((part) => (part.type === "text" ? part.text.length / CHARS_A_TOKEN : TOKENS_AN_IMAGE));
  return Math.ceil(sizes.reduce((sum, size) => sum + size, rest.length / CHARS_A_TOKEN));
}

function readCompletion(text: string | null, request: ChatRequest, key: string | null): Completion {
  const body = parse(text ?? "");
  const choice = replySchema.safeParse(body).data?.choices[0];
  const content = choice?.message.content ?? "";
  const called = choice?.message.tool_calls ?? [];
  const written = content + (called[0] ? JSON.stringify(called) : "");
  const used = usageSchema.safeParse(body).data?.usage;
  const cost = { tokens: used ?? estimateTokens(request, written), estimated: used === undefined };
  if (text === null) return { ...cost, failure: "malformed", detail: "It sent over 4 MB." };
  if (!choice) return { ...cost, failure: "malformed", detail: "It sent no chat completion." };
  if (choice.message.refusal || choice.finish_reason === "content_filter")
    return { ...cost, failure: "refused" };
  if (choice.finish_reason === "length") return { ...cost, failure: "cut-off" };
  // Leads read what a model says. A short key is a placeholder, such as "none", and may be any word.
  const hideKey = (said: string): string => (key && key.length >= 12 ? said.replaceAll(key, "[key]") : said);
  const json = parse(
    hideKey(content)
      .trim()
      .replace(/^```(?:json)?([^]*)```$/, "$1"),
  );
  if (called.length > 0 && (request.tools || json === undefined)) {
    const calls = called.map(({ id, function: { name, arguments: given }, ...rest }) => ({
      ...rest,
      id: id || randomUUID(),
      type: "function" as const,
      function: { name, arguments: hideKey(typeof given === "string" ? given : JSON.stringify(given ?? {})) },
    }));
    return { ...cost, calls, content: content || null };
  }
  return json === undefined
    ? { ...cost, failure: "malformed", detail: "The model did not answer in JSON." }
    : { ...cost, json };
}

function faultOf(status: number, text: string): string | undefined {
  if (status < 400)
    return "answered with a redirect, which is not followed. An admin can correct its address.";
  if (status === 401 || status === 403) return "did not accept its key. An admin can enter another.";
  if (status === 402 || text.includes('"insufficient_quota"')) return "has no credit left.";
  if (status === 404 || status === 405 || text.includes('"model_not_found"'))
    return "has no such model, or its address is wrong. An admin can correct them.";
}

/** One try. */
export async function post(
  endpoint: ModelEndpoint,
  request: ChatRequest,
  signal: AbortSignal,
): Promise<Completion | Again> {
  const fault = (what: string): Error => new EndpointFault(`The endpoint “${endpoint.name}” ${what}`);
  const key = openKey(endpoint);
  if (key === undefined)
    throw fault(
      "has a key that cannot be read, as GOLDSTEP_SECRET_KEY has changed. An admin can enter it again.",
    );

  const timeout = AbortSignal.timeout(runtime().config.models.timeoutMs);
  let response: Response, text: string | null;
  try {
    response = await fetch(`${endpoint.baseUrl.replace(/\/+$/, "")}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({
        model: endpoint.model,
        messages: request.messages,
        tools: request.tools,
        response_format: { type: "json_schema", json_schema: { ...request.format, strict: true } },
      }),
      redirect: "manual",
      signal: AbortSignal.any([signal, timeout]),
    });
    text = (await readBounded(response.body, MOST_BYTES))?.toString() ?? null;
  } catch {
    signal.throwIfAborted();
    const detail = timeout.aborted ? "It did not answer in time." : "It could not be reached, or hung up.";
    return { again: () => null, detail };
  }

  const { ok, status, headers } = response;
  if (ok) return readCompletion(text, request, key);
  // Some providers' filters answer with an error, which is about this one request.
  if ((status === 400 || status === 403) && /content_filter|content_policy|moderation/.test(text ?? ""))
    return { failure: "refused", tokens: 0, estimated: false };
  const lasting = faultOf(status, text ?? "");
  if (lasting) throw fault(lasting);
  const header = (name: string): string | null => headers.get(name);
  const detail = `It answered with status ${status}.`;
  return shouldRetry(status, header)
    ? { again: header, detail }
    : { failure: "rejected", detail, tokens: 0, estimated: false };
}
