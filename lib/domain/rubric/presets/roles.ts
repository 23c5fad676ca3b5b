import type { Rubric } from "../schema";
import { finalResult } from "./ternary";

export const roles: Rubric = {
  name: "roles",
  description:
    "Says what part each step played, apart from how the run ended. Suits long runs with much searching.",
  fields: [
    {
      scope: "step",
      key: "role",
      label: "Role",
      question: "What part did this step play?",
      type: "choice",
      options: [
        {
          value: "decisive",
          label: "Decisive progress",
          tone: "good",
          definition: "It does part of the task itself: something that the goal asks for is now done.",
        },
        {
          value: "exploration",
          label: "Useful exploration",
          tone: "good",
          definition: "It finishes nothing, but learns something that the agent needed and did not know.",
        },
        {
          value: "infrastructure",
          label: "No-progress infrastructure",
          tone: "neutral",
          definition:
            "Harmless overhead, such as moving about or waiting. Nothing is gained, learnt or lost.",
        },
        {
          value: "regression",
          label: "Regression",
          tone: "bad",
          definition:
            "It leaves the task worse off: it undoes work, breaks something or repeats what already failed.",
          note: "What did this step set back?",
        },
      ],
    },
    finalResult,
  ],
  contradictions: [],
};
