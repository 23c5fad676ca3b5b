import type { forkContracts } from "@/lib/contracts/forks";
import type { Handlers } from "../http/handler";
import { cancelJob, listJobs, pauseJob, resumeJob, viewJob } from "./jobs";
import { listForkedSteps } from "./list-steps";
import { previewForks, startForks } from "./start";
import { getBranches, getBranchImage, getTaskForks } from "./task-forks";

export const forkRoutes: Handlers<typeof forkContracts> = {
  "POST /projects/{slug}/forks": startForks,
  "POST /projects/{slug}/forks/preview": previewForks,
  "GET /projects/{slug}/forks": listForkedSteps,
  "GET /projects/{slug}/fork-jobs": listJobs,
  "GET /fork-jobs/{id}": (actor, { id }) => viewJob(actor, id),
  "POST /fork-jobs/{id}/pause": pauseJob,
  "POST /fork-jobs/{id}/resume": resumeJob,
  "POST /fork-jobs/{id}/cancel": cancelJob,
  "GET /tasks/{id}/forks": getTaskForks,
  "GET /tasks/{id}/forks/{step}": getBranches,
  "GET /tasks/{id}/branch-images/{hash}": getBranchImage,
};
