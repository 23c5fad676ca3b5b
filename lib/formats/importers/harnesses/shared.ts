import { nestsDeeper } from "@/lib/domain/nesting";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import { takeGoal, type Turn } from "../../chat/conversation";
import { causeOf, FormatError } from "../../errors";
import { asId, asText, type JsonObject, nonEmpty } from "../../json";
import type { Draft } from "../importer";

/** The formats of bare messages, which a harness's own log wraps. */
export const MESSAGE_FORMATS = ["openai-chat", "anthropic", "openai-responses"];

export const said = (role: Turn["role"], text: string, name?: string): Turn => ({
  role,
  name,
  text,
  images: [],
});

/** Harness and model together are the policy: either can change what a run does. */
export function policyOf(harness: string, model: unknown, version?: unknown): Trajectory["policy"] {
  const name = asText(model) ? `${harness} (${asText(model)})` : harness;
  return { name, version: asText(asId(version)?.trim().split("\n", 1)[0]) };
}

/** The fields that hold something, less those named. */
export function kept(fields: JsonObject, ...without: string[]): JsonObject | undefined {
  const filled = (value: unknown): boolean =>
    value != null && value !== "" && (typeof value !== "object" || nonEmpty(value) !== undefined);
  const entries = Object.entries(fields).filter(([key, value]) => filled(value) && !without.includes(key));
  return nonEmpty(Object.fromEntries(entries));
}

const MAX_SETTINGS_DEPTH = 100;

/** Harnesses log their settings, credentials among them, and metadata goes out with every export. */
export function withoutCredentials<T>(settings: T): T {
  if (settings === undefined) return settings;
  if (nestsDeeper(settings, MAX_SETTINGS_DEPTH)) throw new FormatError("The run's settings nest too deep.");
  const secret = /(api[-_]?key|secret_access_key|^authorization|(^|_)token)$/i;
  const hide = (key: string, value: unknown): unknown =>
    asText(value) && secret.test(key) ? "[credential left out]" : value;
  return JSON.parse(JSON.stringify(settings, hide)) as T;
}

/** Takes the first request as the goal, up to `end`: the harness's standing instructions stay as context. */
export function takeTask(turns: Turn[], end: RegExp): { goal: string; rest: Turn[] } {
  const first = turns.findIndex(({ role, text }) => role === "user" && text.trim() !== "");
  const request = turns[first];
  const at = request?.text.search(end) ?? -1;
  if (!request || at <= 0) return takeGoal(turns);
  const instructions = { ...request, text: request.text.slice(at).trim() };
  return { goal: request.text.slice(0, at).trim(), rest: turns.with(first, instructions) };
}

export interface Span {
  inner: string;
  start: number;
  end: number;
}

/** The stretches of text between two marks, in one pass. */
export function spans(text: string, open: string, close: string): Span[] {
  const found: Span[] = [];
  for (let start = text.indexOf(open); start >= 0;) {
    const stop = text.indexOf(close, start + open.length);
    if (stop < 0) break;
    found.push({ inner: text.slice(start + open.length, stop), start, end: stop + close.length });
    start = text.indexOf(open, stop + close.length);
  }
  return found;
}

/** Reads one of a record's several runs, so that its failure is its own. */
export function oneOfMany(name: string, read: () => Draft): Draft | Error {
  try {
    return read();
  } catch (error) {
    return new FormatError(`${name}: ${causeOf(error)}`);
  }
}
