import type { importContracts } from "@/lib/contracts/imports";
import type { Handlers } from "../http/handler";

export const importRoutes: Handlers<typeof importContracts> = {};
