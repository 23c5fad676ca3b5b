import type { PassRole } from "@/lib/domain/project/roles";

export const ROLE_NAMES: Record<PassRole, string> = {
  annotator: "Annotator",
  reviewer: "Reviewer",
  auditor: "Auditor",
};
