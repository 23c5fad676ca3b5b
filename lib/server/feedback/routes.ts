import type { feedbackContracts } from "@/lib/contracts/feedback";
import type { Handlers } from "../http/handler";
import { listNotices, readNotices } from "../notices/list-notices";
import { getHelp } from "./get-help";
import { markAnswersRead, markRead } from "./mark-read";
import { getPassFeedback, listFeedback } from "./overturned/get-feedback";
import { getPrecedentImage } from "./precedents/get-image";
import { listPrecedents } from "./precedents/list-precedents";
import { createPrecedent, updatePrecedent } from "./precedents/write-precedent";
import { appeal, askInGeneral, askOnPass } from "./questions/ask";
import { listOwnQuestions } from "./questions/own-questions";
import { replyToQuestion } from "./questions/reply";
import { countQuestions, getQuestion, listQuestions } from "./questions/team-questions";

export const feedbackRoutes: Handlers<typeof feedbackContracts> = {
  "GET /notices": listNotices,
  "POST /notices/read": readNotices,
  "GET /projects/{slug}/feedback": listFeedback,
  "POST /projects/{slug}/feedback/read": markRead,
  "GET /passes/{id}/feedback": getPassFeedback,
  "POST /passes/{id}/appeals": appeal,
  "GET /passes/{id}/help": getHelp,
  "POST /passes/{id}/help/read": markAnswersRead,
  "POST /passes/{id}/questions": askOnPass,
  "POST /projects/{slug}/questions": askInGeneral,
  "GET /projects/{slug}/questions/mine": listOwnQuestions,
  "GET /projects/{slug}/questions": listQuestions,
  "GET /projects/{slug}/questions/count": countQuestions,
  "GET /questions/{id}": getQuestion,
  "POST /questions/{id}/reply": replyToQuestion,
  "GET /projects/{slug}/precedents": listPrecedents,
  "POST /projects/{slug}/precedents": createPrecedent,
  "PATCH /precedents/{id}": updatePrecedent,
  "GET /precedents/{id}/images/{hash}": getPrecedentImage,
};
