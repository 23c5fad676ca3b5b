import type { agentContracts } from "@/lib/contracts/agents";
import type { Handlers } from "../http/handler";
import { getAgentReport } from "./get-report";
import { listAgentRuns } from "./list-runs";

export const agentRoutes: Handlers<typeof agentContracts> = {
  "GET /projects/{slug}/agents": getAgentReport,
  "GET /projects/{slug}/agents/runs": listAgentRuns,
};
