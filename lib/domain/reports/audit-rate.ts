import { type Estimate, summarizeAgreement } from "../agreement/summary";
import { PairCounts } from "./pair-counts";

export interface AuditCount {
  goalId: string;
  agreed: boolean;
  count: number;
}

/** The share of audits that agree with gold, with a 95% interval that resamples whole goals. */
export function auditRate(audits: AuditCount[]): Estimate & { n: number; clusters: number } {
  const pairs = new PairCounts(2);
  for (const { goalId, agreed, count } of audits) pairs.add(goalId, 0, agreed ? 0 : 1, count);
  const { percent, n, clusters } = summarizeAgreement(pairs.items(), { scale: [0, 1], level: "nominal" });
  return { ...percent, n, clusters, ...(n === 0 && { reason: "No audit has finished yet." }) };
}
