export const FIELD_TYPES = [
  "ternary",
  "scale",
  "boolean",
  "choice",
  "subgoal",
  "count",
  "ranges",
  "text",
  "step",
  "agent",
  "action",
] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** Whether the rubric itself lists the type's values. */
export const hasOptions = (type: FieldType): boolean =>
  type === "ternary" || type === "scale" || type === "boolean" || type === "choice";

export const TYPE_NAMES: Record<FieldType, string> = {
  choice: "One of a list",
  boolean: "Yes or no",
  scale: "A scale",
  ternary: "+1, 0 or −1",
  count: "A count",
  text: "Free text",
  step: "One step of the run",
  ranges: "Ranges of steps",
  agent: "One of the run’s agents",
  subgoal: "One of the subgoals",
  action: "A better action",
};

/** Every save reads its task's rubric, so the whole is limited as well as the parts. */
export const RUBRIC_LIMITS = {
  fields: 60,
  options: 30,
  conditions: 10,
  contradictions: 30,
  suggestions: 50,
  keyChars: 40,
  nameChars: 100,
  sentenceChars: 300,
  definitionChars: 1000,
  totalChars: 100_000,
};
