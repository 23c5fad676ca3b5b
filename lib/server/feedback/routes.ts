import type { feedbackContracts } from "@/lib/contracts/feedback";
import type { Handlers } from "../http/handler";

export const feedbackRoutes: Handlers<typeof feedbackContracts> = {};
