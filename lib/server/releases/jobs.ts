import type { Job } from "../jobs/job";

export const releaseJobs: Job[] = [];
