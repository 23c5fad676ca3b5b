import { clusteredShare } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";

export interface AuditCount {
  goalId: string;
  agreed: boolean;
  count: number;
}

/** The share of audits that agree with gold, with a 95% interval that takes goals as its units. */
export const auditRate = (audits: AuditCount[]): Figure =>
  clusteredShare(
    audits.map(({ goalId, agreed, count }) => ({ cluster: goalId, total: agreed ? count : 0, n: count })),
    "No audit has finished yet.",
  );
