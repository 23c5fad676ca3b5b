import { FormatError } from "../../errors";
import { isObject, type JsonObject } from "../../json";

/** Parts a log into its sessions. One that `opens` counts only once the last holds something `said`. */
export function splitSessions(
  rows: unknown[],
  opens: (row: JsonObject) => boolean,
  said: (row: JsonObject) => boolean,
): JsonObject[][] {
  const sessions: JsonObject[][] = [];
  let current: JsonObject[] = [];
  let begun = false;
  rows.forEach((row, position) => {
    if (!isObject(row)) throw new FormatError(`Record ${position + 1} of the log is not an object.`);
    if (opens(row) && begun) [current, begun] = [[], false];
    current.push(row);
    if (begun || !said(row)) return;
    begun = true;
    sessions.push(current);
  });
  return sessions;
}

/** Counts the bookkeeping lines of a log by kind, so that metadata can say what was left out. */
export class Tally {
  readonly #counts = new Map<string, number>();

  add(kind: unknown): void {
    const name = typeof kind === "string" ? kind : "unknown";
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  get counts(): JsonObject | undefined {
    return this.#counts.size > 0 ? Object.fromEntries(this.#counts) : undefined;
  }
}
