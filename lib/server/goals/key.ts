import { createHash } from "node:crypto";

/** A goal is known by its own id, or else by its text. Until it has either, it belongs to one run. */
export const goalKey = (by: "id" | "text" | "run", value: string): string =>
  createHash("sha256").update(`${by}:${value}`).digest("hex");
