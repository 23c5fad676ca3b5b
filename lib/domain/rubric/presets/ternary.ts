import type { Field, Rubric } from "../schema";

export const stepLabelFields: Field[] = [
  {
    scope: "step",
    key: "label",
    label: "Step label",
    question: "Was this step right?",
    type: "ternary",
    routine: 1,
    options: [
      { value: 1, label: "Correct", tone: "good", definition: "Right, and it moves the task forward." },
      {
        value: 0,
        label: "Neutral",
        tone: "neutral",
        definition:
          "Reasonable exploration, no clear effect, or a first failure from outside causes. Choose this when unsure.",
      },
      {
        value: -1,
        label: "Wrong",
        tone: "bad",
        definition:
          "Wrong, made up, against the task's constraints, a pointless repeat, or built on an earlier error.",
      },
    ],
  },
  {
    scope: "step",
    key: "independent",
    label: "Independent",
    question: "Does this step stand apart from the open error?",
    type: "boolean",
    optional: true,
    compared: false,
    options: [
      {
        value: true,
        label: "Independent",
        definition:
          "It does not depend on the open error: correct leaves that error open, wrong starts a new one.",
      },
      { value: false, label: "Dependent", definition: "It builds on the open error, or repairs it." },
    ],
  },
];

export const finalResult: Field = {
  scope: "run",
  key: "result",
  label: "Final result",
  question: "Is the final result right?",
  type: "ternary",
  routine: 1,
  options: [
    { value: 1, label: "Correct", tone: "good", definition: "The result does what the goal asked." },
    {
      value: 0,
      label: "Unclear",
      tone: "neutral",
      definition: "Partly right, or the run cannot show it.",
    },
    { value: -1, label: "Wrong", tone: "bad", definition: "The result is wrong or missing." },
  ],
};

export const ternary: Rubric = {
  name: "ternary",
  description:
    "Correct, neutral or wrong for each step and for the final result. Suits tool use and reasoning.",
  fields: [...stepLabelFields, finalResult],
  contradictions: [],
};
