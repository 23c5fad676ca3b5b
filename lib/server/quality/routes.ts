import type { qualityContracts } from "@/lib/contracts/quality";
import type { Handlers } from "../http/handler";

export const qualityRoutes: Handlers<typeof qualityContracts> = {};
