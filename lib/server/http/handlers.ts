import type { Contracts } from "@/lib/contracts/routes";
import { accountRoutes } from "../accounts/routes";
import { demoRoutes } from "../demo/routes";
import { exportRoutes } from "../exports/routes";
import { importRoutes } from "../imports/routes";
import { passRoutes } from "../passes/routes";
import { projectRoutes } from "../projects/routes";
import { reportRoutes } from "../reports/routes";
import { systemRoutes } from "../system/routes";
import { taskRoutes } from "../tasks/routes";
import type { Handlers } from "./handler";

export const handlers: Handlers<Contracts> = {
  ...systemRoutes,
  ...accountRoutes,
  ...projectRoutes,
  ...importRoutes,
  ...passRoutes,
  ...taskRoutes,
  ...reportRoutes,
  ...exportRoutes,
  ...demoRoutes,
};
