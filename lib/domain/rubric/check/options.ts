import { usesSubgoals } from "../fields";
import type { Field, Rubric, Scalar } from "../schema";
import { type FieldType, hasOptions, RUBRIC_LIMITS as LIMITS } from "../types";
import { below, checkCount, checkText, type Report } from "./problem";

const VALUES: Partial<Record<FieldType, [fits: (value: Scalar) => boolean, otherwise: string]>> = {
  ternary: [
    (value) => value === 1 || value === 0 || value === -1,
    "The value must be 1, 0 or -1, without quotes.",
  ],
  boolean: [(value) => typeof value === "boolean", "The value must be true or false, without quotes."],
  scale: [
    (value) => Number.isInteger(value) && Math.abs(Number(value)) <= 100,
    "A point on a scale is a whole number from -100 to 100, without quotes.",
  ],
  choice: [
    (value) =>
      typeof value === "string" && value !== "" && value === value.trim() && value.length <= LIMITS.keyChars,
    `The value must be text of 1 to ${LIMITS.keyChars} characters, with no space at either end.`,
  ],
};

export function checkOptions(report: Report, rubric: Rubric, { type, scope, options }: Field): void {
  if (!hasOptions(type)) {
    if (options) report("This type of answer has no list of values.");
    return;
  }
  if (!options || options.length < 2) report("Give at least two values to choose from.");
  checkCount(report, options, LIMITS.options, "values");

  options?.forEach(({ value, label, definition, note, flagsSubgoals }, index) => {
    const at = (part: string): Report => below(report, index, part);
    const earlier = options.slice(0, index);
    const [fits, otherwise = ""] = VALUES[type] ?? [];
    if (!fits?.(value)) at("value")(otherwise);
    else if (earlier.some((other) => other.value === value)) at("value")("Another value is stored as this.");
    else if (type === "scale" && earlier.some((other) => Number(other.value) > Number(value)))
      at("value")("A scale runs from low to high.");

    checkText(at("label"), label, LIMITS.nameChars, "Name this value.");
    if (label.trim() && earlier.some((other) => other.label.trim() === label.trim()))
      at("label")("Another value has this name.");
    checkText(at("definition"), definition, LIMITS.definitionChars);
    checkText(at("note"), note, LIMITS.sentenceChars, "Write what the note should say.");
    if (flagsSubgoals && (scope !== "goal" || !usesSubgoals(rubric)))
      at("flagsSubgoals")(
        "Only an answer about the goal, in a rubric with subgoals, can flag the subgoal list.",
      );
  });
}
