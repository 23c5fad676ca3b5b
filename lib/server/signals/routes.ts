import type { signalContracts } from "@/lib/contracts/signals";
import type { Handlers } from "../http/handler";

export const signalRoutes: Handlers<typeof signalContracts> = {};
