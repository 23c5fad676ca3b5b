import type { Material } from "@/lib/contracts/passes";
import type { Sheet } from "@/lib/domain/cells/sheet";
import { agentsOf } from "@/lib/domain/trajectory/agents";

export function sheetOf({ rubric, project, goal, run }: Material): Sheet {
  return {
    rubric,
    propagation: project.settings.propagation,
    subgoals: goal.subgoals,
    reasoned: run?.steps.map(({ reasoning }) => Boolean(reasoning?.trim())) ?? [],
    agents: agentsOf(run?.steps ?? []),
  };
}
