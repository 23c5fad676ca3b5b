import { FormatError } from "../../errors";
import { asId, asList, asObject, asText, isObject, type JsonObject, show } from "../../json";
import type { Draft, Importer } from "../importer";
import { byTrace, decode, pick, type Span, toNanoseconds } from "./span";
import { toRuns, type Trace } from "./trace-run";

/** The Python client writes the same fields in snake case. */
function camelCased(value: unknown): JsonObject {
  const entries = Object.entries(asObject(value));
  return Object.fromEntries(
    entries.map(([key, field]) => [
      key.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase()),
      field,
    ]),
  );
}

const isObservation = (value: unknown): boolean =>
  isObject(value) &&
  /^[A-Z]+$/.test(asText(value.type) ?? "") &&
  pick(value, "startTime", "start_time") !== undefined;

/** An observation, under the attribute names that Langfuse's own OpenTelemetry spans have. */
function toSpan(raw: unknown): Span {
  const {
    id,
    traceId,
    parentObservationId,
    name,
    startTime,
    endTime,
    type,
    input,
    output,
    metadata,
    ...rest
  } = camelCased(raw);
  const noted = decode(metadata);
  const { attributes, resourceAttributes, ...own } = isObject(noted)
    ? noted
    : ({ metadata: noted } as JsonObject);
  return {
    traceId: asId(traceId),
    id: asId(id),
    parentId: asId(parentObservationId),
    name: show(name),
    start: toNanoseconds(startTime),
    end: toNanoseconds(endTime),
    attributes: {
      ...own,
      ...asObject(decode(attributes)),
      ...rest,
      "langfuse.observation.type": type,
      "langfuse.observation.input": input,
      "langfuse.observation.output": output,
      "langfuse.observation.model.name": pick(rest, "model", "providedModelName"),
    },
    events: [],
    error: rest.level === "ERROR" ? (asText(rest.statusMessage) ?? "Error") : undefined,
    resource: asObject(decode(resourceAttributes)),
  };
}

function toTrace(record: JsonObject): Trace {
  const { trace, ...outer } = record;
  const { observations, input, output, metadata, ...rest } = { ...asObject(trace), ...outer };
  if (asList(observations).some((observation) => typeof observation === "string")) {
    throw new FormatError(
      "The trace lists only the ids of its observations. Download it from its page, or fetch it by its id.",
    );
  }
  const spans = asList(observations).map(toSpan);
  for (const span of spans) span.traceId = asId(rest.id) ?? span.traceId;
  return { spans, input, metadata: { ...rest, metadata: decode(metadata) ?? undefined } };
}

function isTrace(value: unknown): value is JsonObject {
  if (!isObject(value)) return false;
  const observations = value.observations ?? asObject(value.trace).observations;
  if (!Array.isArray(observations)) return false;
  return (
    isObject(value.trace) || "htmlPath" in value || "html_path" in value || isObservation(observations[0])
  );
}

/** A page of the API holds its items under `data`. */
const itemsOf = (value: unknown): unknown[] => {
  const { data } = asObject(value);
  return Array.isArray(data) ? data : [value];
};

function parseObservations(rows: unknown[]): Draft[] {
  return toRuns(byTrace(rows.flatMap(itemsOf).map(toSpan)).map((spans) => ({ spans })));
}

export const langfuse: Importer = {
  id: "langfuse",
  title: "Langfuse",
  record: {
    detect: (record) => isTrace(itemsOf(record)[0]),
    parse: (record) => toRuns(itemsOf(record).map(asObject).map(toTrace)),
  },
  rows: {
    detect: (row) => {
      const first = asObject(itemsOf(row)[0]);
      return isObservation(first) && pick(first, "traceId", "trace_id") !== undefined && "input" in first;
    },
    parse: parseObservations,
  },
};
