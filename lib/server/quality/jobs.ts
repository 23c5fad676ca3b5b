import type { Job } from "../jobs/job";

export const qualityJobs: Job[] = [];
