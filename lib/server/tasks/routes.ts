import type { taskContracts } from "@/lib/contracts/tasks";
import { reviseGoal } from "../goals/revise-goal";
import type { Handlers } from "../http/handler";
import { adjudicateTask, getAdjudication } from "../review/adjudication";
import { getImage } from "../trajectories/get-image";
import { getRun, getStep } from "../trajectories/get-run";
import { searchRun } from "../trajectories/search-run";
import { drawFromRemainder } from "../workflow/audit-draws";
import { actInBulk } from "./bulk/act";
import { previewBulk } from "./bulk/preview";
import { getInbox } from "./get-inbox";
import { getLabels } from "./get-labels";
import { getTask } from "./get-task";
import { archiveTask, escalateTask, reassignTask, releaseTask, reopenTask } from "./lead-actions";
import { listTasks } from "./list-tasks";
import { suggestValues } from "./suggest-values";

export const taskRoutes: Handlers<typeof taskContracts> = {
  "GET /projects/{slug}/tasks": listTasks,
  "GET /projects/{slug}/tasks/suggestions": suggestValues,
  "POST /projects/{slug}/tasks/bulk": actInBulk,
  "POST /projects/{slug}/tasks/bulk/preview": previewBulk,
  "GET /projects/{slug}/inbox": getInbox,
  "POST /projects/{slug}/audit-draws": drawFromRemainder,
  "GET /tasks/{id}": getTask,
  "GET /tasks/{id}/run": getRun,
  "GET /tasks/{id}/steps/{index}": getStep,
  "GET /tasks/{id}/search": searchRun,
  "GET /tasks/{id}/images/{hash}": getImage,
  "GET /tasks/{id}/labels": getLabels,
  "GET /tasks/{id}/adjudication": getAdjudication,
  "POST /tasks/{id}/adjudication": adjudicateTask,
  "POST /tasks/{id}/release": releaseTask,
  "POST /tasks/{id}/reassign": reassignTask,
  "POST /tasks/{id}/escalate": escalateTask,
  "POST /tasks/{id}/reopen": reopenTask,
  "POST /tasks/{id}/archive": archiveTask,
  "PUT /tasks/{id}/goal": reviseGoal,
};
