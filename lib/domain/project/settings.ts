import { z } from "zod";
import { PROPAGATION_POLICIES } from "../cells/propagation";

const percent = z.number().min(0).max(100).multipleOf(0.01);
const whole = (min: number, max: number): z.ZodNumber => z.number().int().min(min).max(max);

export const settingsSchema = z.object({
  propagation: z.enum(PROPAGATION_POLICIES).describe("What an error means for the steps after it"),
  gatePercent: percent.describe("Step disagreement over this sends a task back"),
  scaleTolerance: whole(0, 4).describe("How far apart two answers on a scale may be and still agree"),
  allowConcessions: z.boolean(),
  reworkRounds: whole(0, 10).describe("Rounds of rework before a lead adjudicates"),
  overlapAnnotators: whole(2, 20).describe("How many people label each task in the overlap workflow"),
  auditOneIn: whole(0, 100).describe("One approval in this many is audited; 0 for none"),
  auditPercent: percent.describe("An audit disagrees when more than this share of cells differ"),
  leaseMinutes: whole(1, 10_080).describe("How long an idle claim is held"),
  overdueHours: whole(1, 2160).describe("How long a rework, comparison or assignment may wait for its owner"),
  hideIdentifiers: z.boolean().describe("Keeps trajectory ids and policy names from blind passes"),
  restCorrectRoles: z
    .array(z.enum(["annotator", "reviewer", "auditor"]))
    .describe("Who may mark all remaining steps correct with one key"),
  falseClaimDeduction: z.number().min(0).max(1),
  sideEffectDeduction: z.number().min(0).max(1),
  probesPerPass: whole(0, 100).describe("Checks that one pass may run in the environment; 0 for none"),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  propagation: "propagate",
  gatePercent: 5,
  scaleTolerance: 0,
  allowConcessions: true,
  reworkRounds: 1,
  overlapAnnotators: 2,
  auditOneIn: 5,
  auditPercent: 5,
  leaseMinutes: 60,
  overdueHours: 72,
  hideIdentifiers: false,
  restCorrectRoles: ["annotator"],
  falseClaimDeduction: 0.2,
  sideEffectDeduction: 0.2,
  probesPerPass: 10,
};

/** Settings added since a project was stored take their defaults. */
export function readSettings(stored: unknown): Settings {
  return { ...DEFAULT_SETTINGS, ...(stored as Partial<Settings>) };
}
