import type { Contracts } from "@/lib/contracts/routes";
import { accountRoutes } from "../accounts/routes";
import { demoRoutes } from "../demo/routes";
import { exportRoutes } from "../exports/routes";
import { goalRoutes } from "../goals/routes";
import { importRoutes } from "../imports/routes";
import { passRoutes } from "../passes/routes";
import { projectRoutes } from "../projects/routes";
import { releaseRoutes } from "../releases/routes";
import { reportRoutes } from "../reports/routes";
import { signalRoutes } from "../signals/routes";
import { systemRoutes } from "../system/routes";
import { taskRoutes } from "../tasks/routes";
import type { Handlers } from "./handler";

export const handlers: Handlers<Contracts> = {
  ...systemRoutes,
  ...accountRoutes,
  ...projectRoutes,
  ...importRoutes,
  ...goalRoutes,
  ...signalRoutes,
  ...passRoutes,
  ...taskRoutes,
  ...reportRoutes,
  ...exportRoutes,
  ...releaseRoutes,
  ...demoRoutes,
};
