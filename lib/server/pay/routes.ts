import type { payContracts } from "@/lib/contracts/pay";
import type { Handlers } from "../http/handler";

export const payRoutes: Handlers<typeof payContracts> = {};
