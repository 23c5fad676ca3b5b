import { createHash } from "node:crypto";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import type { JsonObject } from "../json";

// Strings go in with their lengths rather than escaped, which is several times quicker than JSON.
function write(value: unknown, parts: string[]): void {
  if (typeof value === "string") parts.push(`"${value.length}:`, value);
  else if (typeof value !== "object" || value === null) parts.push(`${value},`);
  else if (Array.isArray(value)) {
    parts.push("[");
    for (const item of value) write(item ?? null, parts);
    parts.push("]");
  } else {
    parts.push("{");
    for (const key of Object.keys(value).sort()) {
      const field = (value as JsonObject)[key];
      if (field === undefined) continue;
      parts.push(`${key.length}:${key}`);
      write(field, parts);
    }
    parts.push("}");
  }
}

function hash(value: unknown): string {
  const parts: string[] = [];
  write(value, parts);
  return createHash("sha256").update(parts.join("")).digest("hex");
}

/** Hashes what a person sees of a run, without its goal and with it. Its images must already be named by content. */
export function hashRun({ goal, context = [], steps, closing = [] }: Trajectory): {
  stepsHash: string;
  contentHash: string;
} {
  const stepsHash = hash([context, steps.map(({ metadata, ...step }) => step), closing]);
  return { stepsHash, contentHash: goal.text.trim() ? hash([goal.text, stepsHash]) : stepsHash };
}
