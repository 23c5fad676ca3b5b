import { asId, asList, asObject, asText, isObject, type JsonObject, show } from "../../json";
import { pick, type Span, type SpanEvent, toNanoseconds } from "./span";

/** Phoenix stores OpenInference attributes as nested objects, and the wire format as dotted names. */
const NESTED = /^(llm|openinference|tool|agent|input|output)(\.|$)/;
const WHOLE = /\.(value|arguments|json_schema|parameters|content)$/;

function anyValue(value: unknown): unknown {
  if (!isObject(value)) return value;
  const list = pick(value, "arrayValue", "array_value");
  if (list) return asList(asObject(list).values).map(anyValue);
  const map = pick(value, "kvlistValue", "kvlist_value");
  if (map) return keyValues(asList(asObject(map).values));
  const integer = Number(pick(value, "intValue", "int_value"));
  return Number.isSafeInteger(integer) ? integer : Object.values(value)[0];
}

function keyValues(list: unknown[]): JsonObject {
  return Object.fromEntries(list.map(asObject).map(({ key, value }) => [show(key), anyValue(value)]));
}

function flatten([key, value]: [string, unknown]): [string, unknown][] {
  if (typeof value !== "object" || value === null || !NESTED.test(key) || WHOLE.test(key))
    return [[key, value]];
  return Object.entries(value).flatMap(([name, inner]) => flatten([`${key}.${name}`, inner]));
}

function readAttributes(given: unknown): JsonObject {
  if (Array.isArray(given)) return keyValues(given);
  return Object.fromEntries(Object.entries(asObject(given)).flatMap(flatten));
}

/** Ids are hex, or base64 where protobuf wrote the JSON. All zeros stands for none. */
function readId(value: unknown): string | undefined {
  const given = asId(value) ?? "";
  const isBase64 = /^([\w+/-]{11}=|[\w+/-]{22}==)$/.test(given);
  const id = isBase64 ? Buffer.from(given, "base64").toString("hex") : given.replace(/^0x/, "");
  if (/^0*$/.test(id)) return undefined;
  return /^[\dA-F]+$/.test(id) ? id.toLowerCase() : id;
}

function idOf(raw: JsonObject, of: "trace" | "span"): unknown {
  return pick({ ...asObject(raw.context), ...raw }, `${of}Id`, `${of}_id`, `context.${of}_id`);
}

function readEvent(raw: unknown): SpanEvent {
  const event = asObject(raw);
  const attributes = { ...readAttributes(event.attributes), ...asObject(anyValue(event.body)) };
  return {
    name: show(pick(event, "name", "eventName", "event_name") ?? attributes["event.name"]),
    attributes,
  };
}

function errorOf(raw: JsonObject, events: SpanEvent[]): string | undefined {
  const status = asObject(raw.status);
  if (!/^2$|error$/i.test(show(pick(status, "code", "status_code") ?? raw.status_code))) return undefined;
  const exception = events.find(({ name }) => name === "exception")?.attributes["exception.message"];
  return asText(pick(status, "message", "description") ?? raw.status_message) ?? asText(exception) ?? "Error";
}

function readSpan(raw: JsonObject, resource: JsonObject): Span {
  const events = asList(raw.events ?? raw.span_events).map(readEvent);
  const time = (edge: string): bigint =>
    toNanoseconds(pick(raw, `${edge}TimeUnixNano`, `${edge}_time_unix_nano`, `${edge}_time`, `${edge}Time`));
  const attributes = readAttributes(raw.attributes);
  if (raw.span_kind) attributes["openinference.span.kind"] ??= raw.span_kind;
  return {
    traceId: readId(idOf(raw, "trace")),
    id: readId(idOf(raw, "span")),
    parentId: readId(pick(raw, "parentSpanId", "parent_span_id", "parent_id", "parentId")),
    name: show(raw.name),
    start: time("start"),
    end: time("end"),
    attributes,
    events,
    error: errorOf(raw, events),
    incomplete: Number(raw.droppedAttributesCount) > 0 || Number(raw.droppedEventsCount) > 0,
    resource,
  };
}

const resourceOf = (holder: JsonObject): JsonObject => readAttributes(asObject(holder.resource).attributes);
const objectsAt = (holder: JsonObject, ...names: string[]): JsonObject[] =>
  asList(pick(holder, ...names)).filter(isObject);

const SCOPES = ["scopeSpans", "scope_spans", "instrumentationLibrarySpans", "instrumentation_library_spans"];
const batchesOf = (row: JsonObject): JsonObject[] =>
  objectsAt(isObject(row.trace) ? row.trace : row, "resourceSpans", "resource_spans", "batches");

const isFlatSpan = (row: JsonObject): boolean =>
  "attributes" in row && idOf(row, "trace") !== undefined && idOf(row, "span") !== undefined;

function holdsSpans(row: JsonObject): boolean {
  return (
    "resourceSpans" in row ||
    batchesOf(row).some((batch) => pick(batch, ...SCOPES) !== undefined) ||
    isFlatSpan(row) ||
    isFlatSpan(asObject(asList(row.spans)[0]))
  );
}

function spansOf(row: JsonObject): Span[] {
  const flat = isFlatSpan(row) ? [row] : objectsAt(row, "spans");
  if (flat.length > 0) return flat.map((span) => readSpan(span, resourceOf(span)));
  return batchesOf(row).flatMap((batch) => {
    const resource = resourceOf(batch);
    return objectsAt(batch, ...SCOPES).flatMap((scope) =>
      objectsAt(scope, "spans").map((span) => readSpan(span, resource)),
    );
  });
}

const logsOf = (row: JsonObject): JsonObject[] =>
  objectsAt(row, "resourceLogs")
    .flatMap((batch) => objectsAt(batch, "scopeLogs"))
    .flatMap((scope) => objectsAt(scope, "logRecords"));

/** The spans of a file's records. Log records that name a span become its events. */
export function readSpans(values: unknown[]): { spans: Span[]; unread: number } {
  const rows = values.map(asObject);
  const spans = rows.flatMap(spansOf);
  const byId = new Map(spans.map((span) => [`${span.traceId} ${span.id}`, span]));
  for (const log of rows.flatMap(logsOf))
    byId.get(`${readId(log.traceId)} ${readId(log.spanId)}`)?.events.push(readEvent(log));
  return { spans, unread: rows.filter((row) => !holdsSpans(row) && !row.resourceLogs).length };
}

export const opensExport = (row: JsonObject): boolean => holdsSpans(row) || "resourceLogs" in row;
