import type { exportContracts } from "@/lib/contracts/exports";
import type { Handlers } from "../http/handler";
import { exportGold } from "./export-gold";
import { summariseExport } from "./summarise-export";

export const exportRoutes: Handlers<typeof exportContracts> = {
  "GET /projects/{slug}/export": exportGold,
  "GET /projects/{slug}/export/summary": summariseExport,
};
