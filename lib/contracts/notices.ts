import { z } from "zod";
import type { ContractGroup } from "./contract";
import { limitSchema, serialCursor as cursor } from "./paging";

const noticeSchema = z.object({
  id: z.number(),
  project: z.object({ slug: z.string(), name: z.string() }),
  kind: z.string(),
  text: z.string(),
  href: z.string(),
  count: z.number().describe("How often it came while it was unread"),
  at: z.iso.datetime(),
  read: z.boolean(),
});

export const noticeContracts = {
  "GET /notices": {
    summary: "Your notices from the projects that you belong to, newest first",
    input: z.object({ cursor, limit: limitSchema(20) }),
    output: z.object({ notices: z.array(noticeSchema), unread: z.number(), next: z.number().nullable() }),
  },
  "POST /notices/read": {
    summary: "Mark a notice as read",
    input: z.object({ id: z.int32(), older: z.boolean().optional().describe("And every one before it") }),
  },
} satisfies ContractGroup;

export type NoticeView = z.infer<typeof noticeSchema>;
