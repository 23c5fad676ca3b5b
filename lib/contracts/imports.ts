import { z } from "zod";
import type { ContractGroup } from "./contract";

/** Notices of one kind past this many are counted and not listed. */
export const LISTED_NOTICES = 10_000;

const summarySchema = z.object({
  added: z.number(),
  steps: z.number().describe("In the runs that were added"),
  duplicates: z.number().describe("Runs that the project had already"),
  problems: z.number().describe("Records or files that could not be imported"),
  warnings: z.number(),
  skipped: z.number().describe("Files that hold no runs and that no run uses"),
  needsGoal: z.number().describe("Added runs that wait for a lead to supply their goal"),
  goalsFound: z.number().describe("Runs of earlier imports that were waiting for a goal and now have one"),
  formats: z.record(z.string(), z.number()).describe("How many runs of each format were read"),
});

const importSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(["queued", "running", "done", "failed"]),
  progress: z.number().describe("From 0 to 1"),
  summary: summarySchema,
  error: z.string().nullable().describe("Why it stopped early. What went in before that stays"),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
});

const noticeKind = z.enum(["problem", "warning", "skipped"]);
const noticeSchema = z.object({
  kind: noticeKind,
  file: z.string(),
  line: z.number().nullable(),
  cause: z.string(),
});

export type ImportSummary = z.infer<typeof summarySchema>;
export type ImportView = z.infer<typeof importSchema>;
export type ImportNotice = z.infer<typeof noticeSchema>;

export const importContracts = {
  "POST /projects/{slug}/imports": {
    summary: "Upload one file or zip as raw bytes, and start importing it",
    accepts: "application/octet-stream",
    input: z.object({
      name: z.string().min(1).max(500).describe("The file's name; one that ends in .gz is unpacked"),
      format: z.string().optional().describe("Read it as this format, instead of detecting one"),
      only: z.string().max(4096).optional().describe("Take runs from this file of the zip alone"),
    }),
    output: importSchema,
  },
  "GET /projects/{slug}/imports": {
    summary: "The project's latest imports, and what can be imported",
    input: z.object({ limit: z.coerce.number().int().min(0).max(200).default(50) }),
    output: z.object({
      imports: z.array(importSchema),
      formats: z.array(z.object({ id: z.string(), title: z.string() })),
      uploadBytes: z.number().describe("The limit on one upload"),
    }),
  },
  "GET /imports/{id}": { summary: "An import's progress and result", output: importSchema },
  "GET /imports/{id}/notices": {
    summary: `An import's problems, warnings and skipped files in order, up to ${LISTED_NOTICES} of each`,
    input: z.object({
      kind: noticeKind.optional(),
      after: z.coerce
        .number()
        .int()
        .min(0)
        .max(2 ** 31 - 1)
        .default(0)
        .describe("`next` of the page before"),
      limit: z.coerce.number().int().min(1).max(1000).default(100),
    }),
    output: z.object({ notices: z.array(noticeSchema), next: z.number().nullable() }),
  },
} satisfies ContractGroup;
