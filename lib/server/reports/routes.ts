import type { reportContracts } from "@/lib/contracts/reports";
import type { Handlers } from "../http/handler";

export const reportRoutes: Handlers<typeof reportContracts> = {};
