import type { releaseContracts } from "@/lib/contracts/releases";
import type { Handlers } from "../http/handler";

export const releaseRoutes: Handlers<typeof releaseContracts> = {};
