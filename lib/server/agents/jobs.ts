import type { Job } from "../jobs/job";

export const agentJobs: Job[] = [];
