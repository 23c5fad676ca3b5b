import type { Role, Workflow } from "@/lib/domain/project/roles";

/** Why these members can bring no task to gold, if so. Nobody has two roles on one task. */
export function teamGap(workflow: Workflow, overlap: number, members: { roles: Role[] }[]): string | null {
  const holding = (role: Role): unknown[] => members.filter(({ roles }) => roles.includes(role));
  const annotators = holding("annotator");
  if (workflow === "overlap" && annotators.length < overlap)
    return `Each task needs ${overlap} annotators, and this project has ${annotators.length}.`;
  if (annotators.length === 0) return "Nobody is an annotator.";
  const reviewed = holding("reviewer").some((reviewer) => annotators.some((other) => other !== reviewer));
  return workflow === "review" && !reviewed ? "Each task needs a reviewer who did not annotate it." : null;
}
