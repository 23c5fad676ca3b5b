import type { creditAuditContracts } from "@/lib/contracts/credit-audit";
import type { Handlers } from "../http/handler";
import { getCreditAudit } from "./get-audit";

export const creditAuditRoutes: Handlers<typeof creditAuditContracts> = {
  "GET /projects/{slug}/credit-audit": getCreditAudit,
};
