import { z } from "zod";
import { EnvironmentFault, type FaultCause } from "@/lib/domain/environment/fault";
import { type EnvironmentReply, type EnvironmentRoute, protocol } from "@/lib/domain/environment/protocol";
import { DEFAULT_LIMITS } from "@/lib/domain/limits";
import { nestsDeeper } from "@/lib/domain/nesting";
import { storable } from "../db/text";

export interface Target {
  baseUrl: string;
  key: string | null;
  /** For one try. */
  timeoutMs: number;
}

const DETAIL_CHARS = 300;

export const mostBytes = (route: EnvironmentRoute): number => (route === "rollout" ? 64 : 1) * 1024 ** 2;

export function causeOf(status: number, route: EnvironmentRoute): FaultCause {
  if (status === 401 || status === 403) return "key";
  if (status === 408) return "slow";
  if (status === 429) return "busy";
  if (status < 400 || status === 405 || status === 501) return "address";
  if (status < 500) return route === "describe" ? "address" : "refused";
  return status >= 502 && status <= 504 ? "down" : "failed";
}

function parse(body: Buffer | null): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body ?? undefined));
  } catch {
    return undefined;
  }
}

const words = z.string().optional().catch(undefined);
const problemSchema = z.object({ detail: words, error: words, message: words });

/** What an error's body says, under the names that web frameworks use. */
export function problemOf(body: Buffer | null): string {
  const problem = problemSchema.safeParse(parse(body)).data;
  return problem?.detail ?? problem?.message ?? problem?.error ?? "";
}

/** The environment's words as one short line that a lead may read: with neither the key nor the address. */
export function hide(text: string, { baseUrl, key }: Target): string {
  const { host } = new URL(baseUrl);
  const hidden = (key ? text.replaceAll(key, "[key]") : text)
    .replaceAll(baseUrl, "[address]")
    .replaceAll(host, "[address]");
  return storable(
    hidden
      .slice(0, DETAIL_CHARS)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
  );
}

/** Of a union's forms, the first is the usual one. */
function firstFault(issue: z.core.$ZodIssue): string {
  const inner = issue.code === "invalid_union" ? issue.errors[0]?.[0] : undefined;
  if (inner) return firstFault({ ...inner, path: [...issue.path, ...inner.path] });
  return `${issue.path.join(".") || "The reply"}: ${issue.message}`;
}

/** Names the two usual causes: a proxy's page, and what Python writes for a return that went wrong. */
function whyNotJson(text: string): string {
  if (/^\s*</.test(text)) return "The reply is not JSON, but a web page.";
  return /[:,[] ?(NaN|-?Infinity)\b/.test(text)
    ? "The reply is not JSON, which has no NaN or Infinity."
    : "The reply is not JSON.";
}

export function readReply<Route extends EnvironmentRoute>(
  route: Route,
  body: Buffer,
  target: Target,
): EnvironmentReply<Route> {
  const json = parse(body);
  if (json === undefined) throw new EnvironmentFault("nonsense", whyNotJson(body.toString()));
  const { jsonDepth } = DEFAULT_LIMITS;
  if (nestsDeeper(json, jsonDepth))
    throw new EnvironmentFault("nonsense", `Over ${jsonDepth} levels of JSON nesting.`);
  const { data, error } = protocol[route].reply.safeParse(json);
  if (error) throw new EnvironmentFault("nonsense", hide(firstFault(error.issues[0]!), target));
  // A state and an answer may be stored as they are. Steps are stored as JSON text, which holds anything.
  const fields = Object.entries(data).map(([name, value]) => [
    name,
    typeof value === "string" ? storable(value) : value,
  ]);
  return Object.fromEntries(fields) as EnvironmentReply<Route>;
}
