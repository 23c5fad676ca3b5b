import type { Rubric } from "../schema";
import { finalResult } from "./ternary";

export const promiseProgress: Rubric = {
  name: "promise-progress",
  description:
    "After each step: the chance of success from here, and whether the goal came closer. Suits value models.",
  fields: [
    {
      scope: "step",
      key: "promise",
      label: "Promise",
      question: "If this agent carries on from here, how likely is it to succeed?",
      type: "scale",
      options: [
        { value: 1, label: "Lost", tone: "bad", definition: "Under 10%. There is hardly a way left." },
        {
          value: 2,
          label: "Unlikely",
          tone: "bad",
          definition: "10 to 40%. It must first notice a mistake or change course.",
        },
        { value: 3, label: "Open", tone: "neutral", definition: "40 to 60%. It could go either way." },
        {
          value: 4,
          label: "Likely",
          tone: "good",
          definition: "60 to 90%. It is on course, with some risk ahead.",
        },
        {
          value: 5,
          label: "All but done",
          tone: "good",
          definition: "Over 90%. What is left is routine, or nothing is.",
        },
      ],
    },
    {
      scope: "step",
      key: "progress",
      label: "Progress",
      question: "Did this step move the run toward the goal?",
      type: "ternary",
      options: [
        {
          value: 1,
          label: "Closer",
          tone: "good",
          definition: "Success is nearer or likelier than before the step.",
        },
        { value: 0, label: "Same", tone: "neutral", definition: "The run stands where it stood." },
        {
          value: -1,
          label: "Further",
          tone: "bad",
          definition: "Success is further off or less likely than before the step.",
          note: "What did this step cost?",
        },
      ],
    },
    finalResult,
  ],
  contradictions: [],
};
