import { nestsDeeper } from "@/lib/domain/nesting";
import { type JsonObject, unwrapJson } from "../../json";

const MAX_DEPTH = 100;

export interface SpanEvent {
  name: string;
  attributes: JsonObject;
}

/** A span of any tracing format, with its attributes under OpenTelemetry's dotted names. */
export interface Span {
  traceId?: string;
  id?: string;
  parentId?: string;
  name: string;
  /** Nanoseconds since 1970, which are past what a number holds exactly. */
  start: bigint;
  end: bigint;
  attributes: JsonObject;
  events: SpanEvent[];
  error?: string;
  /** The exporter left out some of its attributes or events. */
  incomplete?: boolean;
  resource?: JsonObject;
}

/** Reads nanoseconds as text or a number, or an ISO time with any number of decimals. */
export function toNanoseconds(time: unknown): bigint {
  if (typeof time === "number" && Number.isFinite(time))
    return BigInt(Math.round(Number.isInteger(time) ? time : time * 1e9));
  if (typeof time !== "string" || time.length > 50) return 0n;
  if (/^\d+$/.test(time)) return BigInt(time);
  const [fraction = "", digits = ""] = /\.(\d+)/.exec(time) ?? [];
  const milliseconds = Date.parse(time.replace(fraction, "")) || 0;
  return BigInt(milliseconds) * 1_000_000n + BigInt(digits.padEnd(9, "0").slice(0, 9));
}

/** The object, list or text inside JSON that may be encoded twice. Text such as `1.0` stays as it is. */
export function decode(value: unknown): unknown {
  const once = (given: unknown): unknown =>
    typeof given === "string" && /^\s*["[{]/.test(given) ? unwrapJson(given) : given;
  const decoded = once(once(value));
  // The reader's limit on nesting cannot see inside strings.
  return decoded !== value && nestsDeeper(decoded, MAX_DEPTH) ? value : decoded;
}

/** The first of these fields that holds something. */
export function pick(fields: JsonObject, ...names: string[]): unknown {
  for (const name of names) if (fields[name] != null && fields[name] !== "") return fields[name];
  return undefined;
}

export function byTrace(spans: Span[]): Span[][] {
  const traces = new Map<string | undefined, Span[]>();
  for (const span of spans) {
    const trace = traces.get(span.traceId);
    if (trace) trace.push(span);
    else traces.set(span.traceId, [span]);
  }
  return [...traces.values()];
}
