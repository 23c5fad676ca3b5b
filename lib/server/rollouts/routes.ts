import type { rolloutContracts } from "@/lib/contracts/rollouts";
import type { Handlers } from "../http/handler";
import { downloadTargets, summariseTargets } from "./targets";
import { uploadRollouts } from "./upload-rollouts";

export const rolloutRoutes: Handlers<typeof rolloutContracts> = {
  "POST /projects/{slug}/rollouts": uploadRollouts,
  "GET /projects/{slug}/targets": downloadTargets,
  "GET /projects/{slug}/targets/summary": summariseTargets,
};
