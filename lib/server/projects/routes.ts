import type { projectContracts } from "@/lib/contracts/projects";
import type { Handlers } from "../http/handler";

export const projectRoutes: Handlers<typeof projectContracts> = {};
