import type { Contracts } from "@/lib/contracts/routes";
import { accountRoutes } from "../accounts/routes";
import { demoRoutes } from "../demo/routes";
import { exportRoutes } from "../exports/routes";
import { forkRoutes } from "../forks/routes";
import { goalRoutes } from "../goals/routes";
import { importRoutes } from "../imports/routes";
import { creditAuditRoutes } from "../credit-audit/routes";
import { leaderboardRoutes } from "../leaderboard/routes";
import { judgeRoutes } from "../judges/routes";
import { environmentRoutes } from "../environments/routes";
import { modelRoutes } from "../models/routes";
import { orderRoutes } from "../order/routes";
import { passRoutes } from "../passes/routes";
import { predictionRoutes } from "../predictions/routes";
import { probeRoutes } from "../probes/routes";
import { rolloutRoutes } from "../rollouts/routes";
import { projectRoutes } from "../projects/routes";
import { releaseRoutes } from "../releases/routes";
import { pairRoutes } from "../pairs/routes";
import { reportRoutes } from "../reports/routes";
import { sampleRoutes } from "../samples/routes";
import { signalRoutes } from "../signals/routes";
import { suggestionRoutes } from "../suggestions/routes";
import { systemRoutes } from "../system/routes";
import { taskRoutes } from "../tasks/routes";
import type { Handlers } from "./handler";
import { qualityRoutes } from "../quality/routes";
import { agentRoutes } from "../agents/routes";
import { rubricRoutes } from "../rubrics/routes";
import { feedbackRoutes } from "../feedback/routes";
import { trainingRoutes } from "../training/routes";
import { payRoutes } from "../pay/routes";
import { adminRoutes } from "../admin/routes";
import { backupRoutes } from "../backups/routes";

export const handlers: Handlers<Contracts> = {
  ...systemRoutes,
  ...accountRoutes,
  ...projectRoutes,
  ...importRoutes,
  ...goalRoutes,
  ...signalRoutes,
  ...predictionRoutes,
  ...rolloutRoutes,
  ...leaderboardRoutes,
  ...creditAuditRoutes,
  ...passRoutes,
  ...probeRoutes,
  ...suggestionRoutes,
  ...taskRoutes,
  ...reportRoutes,
  ...qualityRoutes,
  ...agentRoutes,
  ...orderRoutes,
  ...rubricRoutes,
  ...feedbackRoutes,
  ...trainingRoutes,
  ...modelRoutes,
  ...environmentRoutes,
  ...judgeRoutes,
  ...forkRoutes,
  ...payRoutes,
  ...pairRoutes,
  ...exportRoutes,
  ...sampleRoutes,
  ...releaseRoutes,
  ...adminRoutes,
  ...backupRoutes,
  ...demoRoutes,
};
