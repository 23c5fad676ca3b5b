import type { trainingContracts } from "@/lib/contracts/training";
import type { Handlers } from "../http/handler";

export const trainingRoutes: Handlers<typeof trainingContracts> = {};
