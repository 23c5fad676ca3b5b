import { z } from "zod";
import { EXTRAS } from "@/lib/domain/project/extras";
import { ROLES, WORKFLOWS } from "@/lib/domain/project/roles";
import { settingsSchema } from "@/lib/domain/project/settings";
import { presetNames } from "@/lib/domain/rubric/presets";
import { rubricSchema } from "@/lib/domain/rubric/schema";
import {
  emailSchema,
  linkSchema,
  nameSchema,
  passwordSchema,
  personSchema,
  projectEntrySchema,
} from "./accounts";
import type { ContractGroup } from "./contract";
import { next, pagedOnRequest } from "./paging";
import { givenRubricSchema, guidelinesSchema } from "./rubrics";

const time = z.iso.datetime();
const roles = z.array(z.enum(ROLES));
const someRoles = roles.min(1, "Choose at least one role.");
const someSettings = settingsSchema.partial().strict();
const slug = z
  .string()
  .max(64, "Use at most 64 characters.")
  .regex(
    /^[a-z0-9][a-z0-9_-]*$/,
    "A slug starts with a lower-case letter or a digit, and has only those, hyphens and underscores.",
  )
  .refine((value) => value !== "new", "That slug is reserved. Choose another.");

export const projectSchema = projectEntrySchema.extend({
  id: z.string(),
  workflow: z.enum(WORKFLOWS),
  rubric: rubricSchema.describe("The version that new tasks take"),
  rubricVersion: z.number(),
  settings: settingsSchema,
  guidelines: z.string().describe("Markdown"),
  guidelinesVersion: z.number().describe("0 where there have never been any"),
  propagationLocked: z.boolean().describe("True once labels have been submitted"),
  uses: z
    .array(z.enum(EXTRAS))
    .describe(
      "`forks` with an environment or a replay signal; `pairs` with any pair, or a rubric that asks for better actions; `samples` with a signal that judges a run several times",
    ),
  solo: z.boolean().describe("The workflow is `single`, with one member and nobody invited"),
});

const memberSchema = personSchema.extend({ roles, project: z.string().describe("The project's slug") });

export const projectContracts = {
  "GET /projects": {
    summary: "Your projects; every project, for an admin",
    input: z.object(pagedOnRequest),
    output: z.object({ projects: z.array(projectEntrySchema), next }),
  },
  "POST /projects": {
    summary: "Create a project, as an admin",
    input: z.object({
      slug,
      name: nameSchema,
      rubric: z
        .union(
          [z.enum(presetNames), givenRubricSchema],
          `Give a rubric, or one of the presets ${presetNames.join(", ")}.`,
        )
        .default("ternary")
        .describe("A preset also brings starting guidelines, and may change the default settings"),
      betterActions: z.boolean().optional().describe("Adds the field steps.N.better to the rubric"),
      workflow: z.enum(WORKFLOWS).default("review"),
      settings: someSettings.optional(),
    }),
    output: projectSchema,
  },
  "GET /projects/{slug}": { summary: "A project, for any of its members", output: projectSchema },
  "PATCH /projects/{slug}": {
    summary: "Change a project's name, guidelines or settings. What is left out stays",
    input: z.strictObject({
      name: nameSchema.optional(),
      guidelines: guidelinesSchema.optional(),
      settings: someSettings.optional(),
    }),
    output: projectSchema,
  },
  "GET /projects/{slug}/members": {
    summary: "A project's members, for its leads",
    input: z.object(pagedOnRequest),
    output: z.object({
      members: z.array(
        memberSchema.extend({
          joinedAt: time,
          demo: z.literal(true).optional().describe("A demo's account, not a person"),
        }),
      ),
      next,
    }),
  },
  "PUT /projects/{slug}/members/{userId}": {
    summary: "Set a member's roles. An admin can also add anyone who has an account",
    input: z.object({ roles: someRoles }),
    output: memberSchema,
  },
  "DELETE /projects/{slug}/members/{userId}": { summary: "Remove a member and release the work they hold" },
  "POST /projects/{slug}/invites": {
    summary: "Make an invitation link",
    input: z.object({ email: emailSchema, roles: someRoles }),
    output: linkSchema.extend({ id: z.string() }),
  },
  "GET /projects/{slug}/invites": {
    summary: "The invitations not yet accepted",
    input: z.object(pagedOnRequest),
    output: z.object({
      invites: z.array(
        z.object({ id: z.string(), email: z.string(), roles, expiresAt: time, expired: z.boolean() }),
      ),
      next,
    }),
  },
  "DELETE /projects/{slug}/invites/{id}": { summary: "Revoke an invitation" },
  "GET /invites/{code}": {
    summary: "What an invitation offers",
    public: true,
    output: z.object({
      email: z.string(),
      roles,
      projectName: z.string(),
      hasAccount: z.boolean(),
      companyOnly: z.boolean().describe("A new account for this address comes from company sign-in alone"),
      signedInAs: z.string().nullable().describe("The caller's address"),
    }),
  },
  "POST /invites/{code}/accept": {
    summary: "Accept an invitation. Where its address has an account, only that account can",
    public: true,
    input: z.object({
      name: nameSchema.optional().describe("For a new account"),
      password: passwordSchema.optional().describe("For a new account"),
    }),
    output: memberSchema,
  },
} satisfies ContractGroup;
