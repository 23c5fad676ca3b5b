import type { accountContracts } from "@/lib/contracts/accounts";
import type { Handlers } from "../http/handler";

export const accountRoutes: Handlers<typeof accountContracts> = {};
