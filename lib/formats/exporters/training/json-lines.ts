import type { Context, Exporter, GoldRun } from "../exporter";

// An escaped backslash is matched too, so that the text after it is not taken for an escape.
const AWKWARD = /\\\\|\\ud[89a-f][\da-f]{2}|[\u0085\u2028\u2029]/g;

/**
 * Lone surrogates become U+FFFD, since Python cannot encode them for a tokenizer or an Arrow table.
 * The characters at which its `splitlines` would cut a record are escaped.
 */
export function jsonLine(record: object): string {
  const json = JSON.stringify(record).replace(AWKWARD, (found) => {
    if (found.length === 1) return `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return found === "\\\\" ? found : "\uFFFD";
  });
  return `${json}\n`;
}

/** One line a run. A run with no record is left out. */
export function jsonLines(
  recordOf: (run: GoldRun, context: Context) => object | undefined,
): Pick<Exporter, "extension" | "mediaType" | "write"> {
  return {
    extension: "jsonl",
    mediaType: "application/x-ndjson",
    async *write(runs, context) {
      for await (const run of runs) {
        const record = recordOf(run, context);
        if (record) yield jsonLine(record);
      }
    },
  };
}
