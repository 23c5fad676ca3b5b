import type { Draft, Importer } from "../importer";
import { opensExport, readSpans } from "./otlp";
import { byTrace } from "./span";
import { toRuns } from "./trace-run";

function parse(rows: unknown[]): Draft[] {
  const { spans, unread } = readSpans(rows);
  const runs = toRuns(byTrace(spans).map((trace) => ({ spans: trace })));
  if (unread > 0)
    runs[0]?.warnings?.push(`${unread} record(s) of the file hold no spans, and were left out.`);
  return runs;
}

/** Reads rows, never single records: an exporter writes spans as they end, whatever their trace. */
export const otel: Importer = { id: "otel", title: "OpenTelemetry", rows: { detect: opensExport, parse } };
