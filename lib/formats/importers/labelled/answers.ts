import type { Cells } from "@/lib/domain/cells/cell";
import { isObject, show } from "../../json";

/** `{"target": ["Paris", "City of Light"]}` reads as its answers, one a line. */
export function referenceOf(truth: unknown): string | undefined {
  const values = isObject(truth) ? Object.values(truth) : [];
  const answer = values.length === 1 ? values[0] : truth;
  if (Array.isArray(answer) && answer.every((item) => typeof item !== "object"))
    return answer.join("\n") || undefined;
  return typeof answer === "object" && answer !== null
    ? JSON.stringify(truth, null, 2)
    : show(answer) || undefined;
}

export function resultCells(correct: unknown): Cells {
  return typeof correct === "boolean" ? { "run.result": { value: correct ? 1 : -1 } } : {};
}

/** A whole number, which these sets often store as text. */
export function asIndex(value: unknown): number | undefined {
  const text = typeof value === "number" || typeof value === "string" ? String(value).trim() : "";
  return /^-?\d+$/.test(text) ? Number(text) : undefined;
}
