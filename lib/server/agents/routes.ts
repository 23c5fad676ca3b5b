import type { agentContracts } from "@/lib/contracts/agents";
import type { Handlers } from "../http/handler";

export const agentRoutes: Handlers<typeof agentContracts> = {};
