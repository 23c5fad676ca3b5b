import { z } from "zod";
import { evidenceSchema } from "@/lib/domain/cells/cell";
import { answerSchema, topicSchema } from "@/lib/domain/feedback/topic";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import { stepViewSchema } from "@/lib/domain/trajectory/view";
import type { ContractGroup } from "./contract";
import { noticeContracts } from "./notices";
import { limitSchema, serialCursor as cursor } from "./paging";
import { person } from "./person";

const time = z.iso.datetime();
const next = z.number().nullable();
const path = z.string().max(200);
const step = stepViewSchema.nullable().describe("The step to look at, with long text cut");
const words = (missing: string, most = 5000): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, missing)
    .max(most, `Keep it to ${most.toLocaleString("en")} characters.`);
const acknowledge = "A lead who could still label the task gets a 409 with the code would-expose without it";

const status = z.enum(["open", "answered", "upheld", "rejected"]);

const differenceSchema = z.object({
  mine: answerSchema.extend({ note: z.string().optional() }).describe("What the person submitted"),
  final: answerSchema,
  followers: z.array(z.number()).describe("The steps whose labels differ only because this one does"),
  how: z
    .enum(["ruled", "reworked", "conceded", "allowed", "rejected"])
    .describe(
      "A lead ruled, they changed it in rework, they conceded, the gate let the difference pass, or a better action was rejected",
    ),
  reasons: z.array(z.object({ from: z.enum(["ruling", "note", "remark", "concession"]), text: z.string() })),
  evidence: z.array(evidenceSchema).describe("For the final answer"),
});

const overturnedSchema = differenceSchema.extend({
  topic: topicSchema,
  stepIndex: z.number().nullable(),
  appeal: z.object({ status, reply: z.string().nullable() }).nullable(),
});

const feedbackTaskSchema = z.object({
  passId: z.string(),
  trajectoryId: z.string(),
  role: z.enum(PASS_ROLES),
  goal: z.string(),
  at: time,
  unread: z.boolean(),
  total: z.number().describe("How many items it has; the pass's own route gives them all"),
  items: z.array(overturnedSchema.extend({ step })),
});

const questionSchema = z.object({
  id: z.string(),
  kind: z.enum(["question", "appeal"]),
  status,
  at: time,
  goal: z.string().nullable().describe("Null in a question about no task"),
  topic: topicSchema.nullable(),
  difference: differenceSchema.nullable().describe("In an appeal"),
  text: z.string(),
  reply: z.string().nullable(),
  repliedAt: time.nullable(),
});

const ownQuestionSchema = questionSchema.extend({ unread: z.boolean() });

const teamQuestionSchema = questionSchema.extend({
  sealed: z.literal(false),
  asker: person.extend({ role: z.enum(PASS_ROLES).nullable() }),
  replier: person.nullable(),
  taskId: z.string().nullable().describe("For an exercise, the task that it is a copy of"),
  exercise: z.string().nullable().describe("practice, exam, check or pilot"),
  step,
  askerBlind: z.boolean().describe("The reply must not give labels away"),
  cannot: z
    .object({ uphold: z.string().optional(), reject: z.string().optional() })
    .describe("Why you cannot decide an open appeal now"),
});

const sealedSchema = questionSchema
  .pick({ id: true, at: true, goal: true })
  .extend({ sealed: z.literal(true) })
  .describe("About a task that you could still label. Its own route opens it");

const precedentSchema = z.object({
  id: z.string(),
  title: z.string(),
  reasoning: z.string(),
  at: time,
  goal: z.string(),
  topic: topicSchema,
  answer: answerSchema,
  evidence: z.array(evidenceSchema),
  step,
  lead: z
    .object({
      taskId: z.string(),
      status: z
        .enum(["active", "changed", "suspended", "retired"])
        .describe("changed: gold now differs. suspended: the task is out of gold"),
      gold: z.string().optional().describe("Gold's answer, where it has changed"),
      heldFrom: z
        .enum(["auditors", "members"])
        .nullable()
        .describe("Auditors until its audit is settled; members while its task is an exam or hidden check"),
    })
    .optional()
    .describe("For leads"),
});

const wording = z.object({ title: words("Give it a title.", 140), reasoning: words("Give the reasoning.") });
const asked = z.object({ text: words("Write your question.") });
const created = z.object({ id: z.string() });

export const feedbackContracts = {
  ...noticeContracts,

  "GET /projects/{slug}/feedback": {
    summary: "Your approved tasks on which gold differs from what you submitted, newest first",
    input: z.object({ cursor, limit: limitSchema(8) }),
    output: z.object({ tasks: z.array(feedbackTaskSchema), total: z.number(), next }),
  },
  "POST /projects/{slug}/feedback/read": {
    summary: "Mark what was overturned, or the leads' replies, as seen, and their notices with them",
    input: z.object({ of: z.enum(["overturned", "replies"]) }),
  },
  "GET /passes/{id}/feedback": {
    summary: "Where gold differs from this pass. Empty until the task is approved",
    output: z.object({ items: z.array(overturnedSchema) }),
  },
  "POST /passes/{id}/appeals": {
    summary: "Appeal against an overturned answer. Each can be appealed once",
    input: z.object({ path, reason: words("Say why your answer is right.") }),
    output: created,
  },

  "GET /passes/{id}/help": {
    summary: "The precedents to show beside this pass's fields, and your latest questions",
    output: z.object({
      precedents: z
        .array(z.object({ field: z.string(), total: z.number(), title: z.string(), answer: z.string() }))
        .describe("The newest three of each field"),
      questions: z.array(ownQuestionSchema),
    }),
  },
  "POST /passes/{id}/questions": {
    summary: "Ask the leads about this pass's task",
    input: asked.extend({ path: path.optional(), step: z.int32().min(0).optional() }),
    output: created,
  },
  "POST /passes/{id}/help/read": { summary: "Mark the answers to your questions as seen" },
  "POST /projects/{slug}/questions": {
    summary: "Ask the leads a general question, which is tied to no task",
    input: asked,
    output: created,
  },
  "GET /projects/{slug}/questions/mine": {
    summary: "Your appeals and questions with their replies, newest first",
    input: z.object({ cursor, limit: limitSchema(20) }),
    output: z.object({ questions: z.array(ownQuestionSchema), unread: z.number(), next }),
  },
  "GET /projects/{slug}/questions": {
    summary: "The team's open appeals and questions, oldest first, or the closed ones, newest first",
    input: z.object({ status: z.enum(["open", "closed"]).default("open"), cursor, limit: limitSchema(10) }),
    output: z.object({
      questions: z.array(z.discriminatedUnion("sealed", [teamQuestionSchema, sealedSchema])),
      withheld: z.number().describe("How many tasks you are blind to. Whatever is about them is left out"),
      next,
    }),
  },
  "GET /projects/{slug}/questions/count": {
    summary: "How many appeals and questions wait for a reply",
    output: z.object({ open: z.number() }),
  },
  "GET /questions/{id}": {
    summary: "An appeal or question, for a lead, who is then never given a blind pass on its task",
    input: z.object({ acknowledge: z.stringbool().optional().describe(acknowledge) }),
    output: teamQuestionSchema,
  },
  "POST /questions/{id}/reply": {
    summary: "Answer a question, or decide an appeal. Upholding adjudicates the task into new gold",
    input: z.object({
      reply: words("Write a reply."),
      decision: z.enum(["uphold", "reject"]).optional().describe("For an appeal"),
      acknowledge: z.boolean().optional().describe(acknowledge),
    }),
  },

  "GET /projects/{slug}/precedents": {
    summary: "The precedents that you may see, newest first. You are never given a blind pass on their tasks",
    input: z.object({
      text: z.string().max(200).optional().describe("Words that must all occur"),
      field: path.optional().describe("A scope and key, such as step.label"),
      pass: z.string().max(100).optional().describe("Your pass at hand. Those from its goal are left out"),
      task: z.string().max(100).optional().describe("For leads: only those of this task"),
      status: z
        .enum(["active", "lapsed", "retired", "all"])
        .default("active")
        .describe("All but active are for leads. lapsed is changed or suspended"),
      cursor,
      limit: limitSchema(10),
    }),
    output: z.object({
      precedents: z.array(precedentSchema),
      total: z.number(),
      next,
      lead: z
        .object({
          lapsed: z.number(),
          withheld: z.number().describe("Kept from you, since you are or could be labeling their tasks"),
        })
        .optional(),
    }),
  },
  "POST /projects/{slug}/precedents": {
    summary: "Make a precedent of a gold cell",
    input: wording.extend({
      taskId: z.string().max(100),
      path,
      acknowledge: z.boolean().optional().describe(acknowledge),
    }),
    output: created,
  },
  "PATCH /precedents/{id}": {
    summary: "Reword, retire or restore a precedent",
    input: wording.partial().extend({
      retired: z.boolean().optional(),
      follow: z.boolean().optional().describe("Take the answer that gold holds now"),
    }),
  },
  "GET /precedents/{id}/images/{hash}": {
    summary: "An image of a precedent's step",
    produces: ["image/png", "image/jpeg", "image/webp", "image/gif"],
  },
} satisfies ContractGroup;

export type Difference = z.infer<typeof differenceSchema>;
export type OverturnedView = z.infer<typeof overturnedSchema>;
export type FeedbackTask = z.infer<typeof feedbackTaskSchema>;
export type QuestionView = z.infer<typeof questionSchema>;
export type OwnQuestion = z.infer<typeof ownQuestionSchema>;
export type TeamQuestion = z.infer<typeof teamQuestionSchema>;
export type SealedQuestion = z.infer<typeof sealedSchema>;
export type PrecedentView = z.infer<typeof precedentSchema>;
