import {
  Crosshair,
  Layers,
  ListChecks,
  MousePointerClick,
  OctagonX,
  Shapes,
  TrendingUp,
  UserRound,
  UsersRound,
} from "lucide-react";
import type { Workflow } from "@/lib/domain/project/roles";
import type { PresetName } from "@/lib/domain/rubric/presets";
import type { Choice } from "./choice-cards";

export const rubricChoices: Record<PresetName, Choice> = {
  ternary: {
    title: "Ternary",
    icon: ListChecks,
    description:
      "Correct, neutral or wrong for each step and for the final result. One key a step. Suits tool use and reasoning.",
  },
  "computer-use": {
    title: "Computer use",
    icon: MousePointerClick,
    description:
      "Rates the goal, each step against its subgoal, and the outcome, with a process score. Suits browser and desktop agents.",
  },
  "first-error": {
    title: "First error",
    icon: OctagonX,
    description:
      "Find the earliest wrong step, and stop there. Suits maths and other chains of reasoning. After ProcessBench.",
  },
  attribution: {
    title: "Attribution",
    icon: Crosshair,
    description:
      "For a failed run: the decisive step, the responsible agent and the reason. Suits teams of agents. After Who&When.",
  },
  roles: {
    title: "Step roles",
    icon: Shapes,
    description:
      "Decisive progress, useful exploration, no-progress infrastructure or regression, for each step. After TRIAGE.",
  },
  "promise-progress": {
    title: "Promise and progress",
    icon: TrendingUp,
    description:
      "After each step: the chance of success from here, and whether the goal came closer. After AgentPRM.",
  },
};

export const workflowChoices: Record<Workflow, Choice> = {
  review: {
    title: "Blind review",
    icon: UsersRound,
    description:
      "A reviewer labels each task again, blind. Differences go back for rework, and a sample is audited. Needs two or more people.",
  },
  overlap: {
    title: "Overlap",
    icon: Layers,
    description:
      "Several annotators label each task blind. A lead rules on whatever they differ on, and a sample is audited.",
  },
  single: {
    title: "Single pass",
    icon: UserRound,
    description: "What you submit is gold at once, with no review. Choose this if you are working alone.",
  },
};
