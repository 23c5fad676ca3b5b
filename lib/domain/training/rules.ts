import { z } from "zod";

const percent = z.number().min(0).max(100);
const whole = (min: number, max: number): z.ZodNumber => z.number().int().min(min).max(max);

/** Apart from the project's settings, which everyone who labels is sent. */
export const trainingRulesSchema = z.object({
  qualify: z.boolean().describe("Newcomers must pass an exam before they get real work"),
  practiceTasks: whole(0, 50).describe("How many they are offered first, with feedback"),
  examTasks: whole(1, 50),
  examPercent: percent.describe("The score that passes the exam"),
  checkPercent: percent.describe("The chance that a new task is a hidden check; 0 for none"),
  checkWindow: whole(1, 100).describe("How many of a person's latest checks are scored together"),
  checkBarPercent: percent.describe("Someone whose score over the window falls below this is paused"),
});

export type TrainingRules = z.infer<typeof trainingRulesSchema>;

const DEFAULT_RULES: TrainingRules = {
  qualify: false,
  practiceTasks: 3,
  examTasks: 5,
  examPercent: 80,
  checkPercent: 0,
  checkWindow: 10,
  checkBarPercent: 75,
};

export function readRules(stored: unknown): TrainingRules {
  return { ...DEFAULT_RULES, ...(stored as Partial<TrainingRules>) };
}
