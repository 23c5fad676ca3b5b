import type { Rubric } from "../schema";
import { finalResult } from "./ternary";

export const firstError: Rubric = {
  name: "first-error",
  description:
    "Finds the earliest wrong step, or says that there is none. Suits maths and other chains of reasoning.",
  fields: [
    {
      scope: "step",
      key: "label",
      label: "Step label",
      question: "Is this step free of error?",
      type: "ternary",
      routine: 1,
      options: [
        {
          value: 1,
          label: "Correct",
          tone: "good",
          definition: "Everything in it is true and follows from what came before, even if it is roundabout.",
        },
        {
          value: -1,
          label: "Wrong",
          tone: "bad",
          definition:
            "A wrong calculation, a claim that does not follow, a misused concept, or a missing condition.",
        },
      ],
    },
    finalResult,
  ],
  contradictions: [],
};
