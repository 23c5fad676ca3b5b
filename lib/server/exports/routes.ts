import type { exportContracts } from "@/lib/contracts/exports";
import type { Handlers } from "../http/handler";

export const exportRoutes: Handlers<typeof exportContracts> = {};
