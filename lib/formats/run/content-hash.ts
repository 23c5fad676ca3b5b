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

/** Hashes what a person sees of a run. Its image references must already be hashes of their bytes. */
export function contentHash({ goal, context = [], steps, closing = [] }: Trajectory): string {
  const parts: string[] = [];
  write([goal.text, context, steps.map((step) => ({ ...step, metadata: undefined })), closing], parts);
  return createHash("sha256").update(parts.join("")).digest("hex");
}
