import { z } from "zod";
import { ADMINISTRATION } from "@/lib/domain/events/types";
import { linkSchema, projectEntrySchema, userSchema } from "./accounts";
import type { ContractGroup } from "./contract";
import { next, paged, pagedOnRequest } from "./paging";

const time = z.iso.datetime();
const search = z.string().trim().max(200).optional();
const named = z.object({ id: z.string(), name: z.string() });
const moment = z.iso
  .datetime({ offset: true })
  .refine((text) => /^[12]/.test(text), "Give a year from 1000 to 2999.")
  .optional();

const JOB_STATES = ["failed", "running", "waiting"] as const;

export const adminContracts = {
  "GET /users": {
    summary: "Everyone with an account, by address, for admins",
    input: z.object({
      search: search.describe("Part of a name or an address, or a whole id"),
      only: z.enum(["active", "admins", "deactivated"]).optional(),
      ...pagedOnRequest,
    }),
    output: z.object({
      users: z.array(
        userSchema.extend({
          createdAt: time,
          deactivatedAt: time.nullable(),
          signIn: z.object({ password: z.boolean(), company: z.boolean(), tokens: z.number() }),
          projects: z.array(projectEntrySchema),
        }),
      ),
      total: z.number().describe("Of every page"),
      next,
    }),
  },
  "PATCH /users/{id}": {
    summary: "Make or unmake an admin",
    input: z.strictObject({ admin: z.boolean() }),
    output: userSchema,
  },
  "POST /users/{id}/reset": { summary: "Make a link that resets a password, for admins", output: linkSchema },
  "POST /users/{id}/deactivate": {
    summary: "Close an account for good, and keep its work under a pseudonym, for admins",
    output: userSchema,
  },
  "GET /admin/projects": {
    summary: "Every project with its size, newest first, for admins",
    input: z.object({ search: search.describe("Part of a name or a slug"), ...paged() }),
    output: z.object({
      projects: z.array(
        named.extend({
          slug: z.string().nullable().describe("Null while it is being deleted"),
          demo: z.boolean(),
          members: z.number(),
          tasks: z.number(),
          createdAt: time,
          activeAt: time.nullable().describe("Its latest event"),
        }),
      ),
      next,
    }),
  },
  "DELETE /projects/{slug}": {
    summary: "Delete a project with its labels, releases and images, for admins",
    input: z.object({ confirm: z.string().describe("The project's slug again") }),
  },
  "GET /events": {
    summary: "The event log, newest first, for admins",
    input: z.object({
      project: z.string().max(200).optional().describe("A slug"),
      person: z.string().max(200).optional().describe("The id of someone who acted, or was acted on"),
      type: z
        .string()
        .max(200)
        .optional()
        .describe(`One type, or "${ADMINISTRATION}" for all but work on tasks`),
      from: moment,
      before: moment,
      ...paged(),
    }),
    output: z.object({
      events: z.array(
        z.object({
          id: z.number(),
          at: time,
          type: z.string(),
          actor: named.nullable().describe("Null where Goldstep acted by itself"),
          subject: named.nullable().describe("Who it was done to"),
          project: z.object({ slug: z.string(), name: z.string() }).nullable(),
          task: z.object({ id: z.string(), trajectoryId: z.string() }).nullable(),
          data: z.record(z.string(), z.unknown()),
        }),
      ),
      withheld: z.boolean().describe("Whether the caller holds a task, whose events are then left out"),
      next,
    }),
  },
  "GET /queues": {
    summary: "The job queues, for admins",
    output: z.object({
      working: z.boolean().describe("Whether any process is taking jobs"),
      queues: z.array(
        z.object({
          name: z.string(),
          waiting: z.number(),
          running: z.number(),
          failed: z.number().describe("For good, in the last 12 hours"),
          oldestWaitSeconds: z.number(),
          startedAt: time.nullable().describe("When a job was last taken"),
        }),
      ),
    }),
  },
  "GET /jobs": {
    summary: "The jobs that have not succeeded, newest first, for admins",
    input: z.object({
      queue: z.string().max(200).optional(),
      state: z.enum(JOB_STATES).optional(),
      ...paged(),
    }),
    output: z.object({
      jobs: z.array(
        z.object({
          id: z.string(),
          queue: z.string(),
          state: z.enum(JOB_STATES),
          project: z.object({ slug: z.string(), name: z.string() }).nullable(),
          attempts: z.number(),
          cause: z.string().nullable().describe("Of the last failure. It never quotes any data"),
          since: time.describe("When it came to this state"),
        }),
      ),
      next,
    }),
  },
  "POST /jobs/{id}/retry": { summary: "Run a failed job once more, for admins" },
  "GET /metrics": {
    summary: "Prometheus metrics, for an admin's token or GOLDSTEP_METRICS_TOKEN",
    public: true,
    produces: ["text/plain"],
  },
} satisfies ContractGroup;
