import type { Condition, Rubric } from "../schema";
import { finalResult } from "./ternary";

const failed: Condition[] = [{ field: "result", in: [-1] }];

export const attribution: Rubric = {
  name: "attribution",
  description:
    "For a failed run: the step that decided it, the agent responsible and the reason. Suits teams of agents.",
  fields: [
    finalResult,
    {
      scope: "run",
      key: "mistakeStep",
      label: "Decisive step",
      question: "Which is the earliest step that, put right, would have turned failure into success?",
      type: "step",
      appliesWhen: failed,
    },
    {
      scope: "run",
      key: "mistakeAgent",
      label: "Responsible agent",
      question: "Which agent is responsible for the failure?",
      type: "agent",
      appliesWhen: failed,
    },
    {
      scope: "run",
      key: "mistakeReason",
      label: "Reason",
      question: "What did it do wrong, and how did that lead to the failure?",
      type: "text",
      appliesWhen: failed,
      compared: false,
    },
  ],
  contradictions: [],
};
