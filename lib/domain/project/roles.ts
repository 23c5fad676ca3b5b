export const PASS_ROLES = ["annotator", "reviewer", "auditor"] as const;
export const ROLES = [...PASS_ROLES, "lead"] as const;
export const WORKFLOWS = ["review", "single", "overlap"] as const;

export type PassRole = (typeof PASS_ROLES)[number];
export type Role = (typeof ROLES)[number];
export type Workflow = (typeof WORKFLOWS)[number];

/** The roles that each workflow has a queue for. */
export const WORKFLOW_ROLES: Record<Workflow, readonly PassRole[]> = {
  review: PASS_ROLES,
  single: ["annotator"],
  overlap: ["annotator", "auditor"],
};
