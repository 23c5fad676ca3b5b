import type { rubricContracts } from "@/lib/contracts/rubrics";
import type { Handlers } from "../http/handler";

export const rubricRoutes: Handlers<typeof rubricContracts> = {};
