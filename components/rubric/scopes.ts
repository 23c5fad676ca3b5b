import type { Scope } from "@/lib/domain/rubric/schema";

export const SCOPE_TITLES: Record<Scope, string> = {
  goal: "The goal, before any step is shown",
  step: "Each step",
  subgoal: "Each subgoal",
  run: "The whole run",
};

export const SCOPE_NAMES: Record<Scope, string> = {
  goal: "Goal",
  step: "Step",
  subgoal: "Subgoal",
  run: "Run",
};
