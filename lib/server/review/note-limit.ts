import { LimitError } from "@/lib/domain/limits";
import { runtime } from "../runtime/current";

/** Refuses any of these that is text and over the limit of a note. */
export function checkNotes(texts: unknown[]): void {
  const { limits } = runtime().config;
  if (texts.some((text) => typeof text === "string" && text.length > limits.noteChars))
    throw new LimitError("noteChars", limits);
}
