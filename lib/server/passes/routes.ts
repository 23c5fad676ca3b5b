import type { passContracts } from "@/lib/contracts/passes";
import type { Handlers } from "../http/handler";
import { getComparison } from "../review/get-comparison";
import { giveVerdict } from "../review/give-verdict";
import { claimPass } from "./claim-pass";
import { editPass } from "./edit-pass";
import { getPass } from "./get-pass";
import { getQueues } from "./get-queues";
import { flagPass, skipPass } from "./give-back";
import { revealSteps } from "./reveal-steps";
import { submitPass } from "./submit-pass";
import { writeSubgoals } from "./write-subgoals";

export const passRoutes: Handlers<typeof passContracts> = {
  "GET /projects/{slug}/queues": getQueues,
  "POST /projects/{slug}/claims": claimPass,
  "GET /passes/{id}": getPass,
  "PATCH /passes/{id}": editPass,
  "PUT /passes/{id}/subgoals": writeSubgoals,
  "POST /passes/{id}/reveal": revealSteps,
  "POST /passes/{id}/submit": submitPass,
  "POST /passes/{id}/skip": skipPass,
  "POST /passes/{id}/flag": flagPass,
  "GET /passes/{id}/comparison": getComparison,
  "POST /passes/{id}/verdict": giveVerdict,
};
