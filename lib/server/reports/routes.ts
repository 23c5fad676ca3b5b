import type { reportContracts } from "@/lib/contracts/reports";
import type { Handlers } from "../http/handler";
import { getAgreement } from "./get-agreement";
import { getProgress } from "./get-progress";

export const reportRoutes: Handlers<typeof reportContracts> = {
  "GET /projects/{slug}/progress": getProgress,
  "GET /projects/{slug}/agreement": getAgreement,
};
