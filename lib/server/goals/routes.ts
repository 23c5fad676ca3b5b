import type { goalContracts } from "@/lib/contracts/goals";
import type { Handlers } from "../http/handler";

export const goalRoutes: Handlers<typeof goalContracts> = {};
