import { z } from "zod";
import type { EnvironmentCheck } from "../environment/protocol";
import { MOST_ARGUMENT_CHARS } from "./terms";

/** A check that was run on a run's final state, with what the environment answered. */
export const probeSchema = z.object({
  check: z.string().max(64),
  args: z.record(z.string().max(64), z.string().max(MOST_ARGUMENT_CHARS)),
  answer: z.string().max(4000),
});

export type Probe = z.infer<typeof probeSchema>;
export type ProbeQuestion = Omit<Probe, "answer">;

/** Why these checks cannot answer it, or null if they can. */
export function whyUnaskable(checks: EnvironmentCheck[], { check, args }: ProbeQuestion): string | null {
  const names = checks.find(({ name }) => name === check)?.parameters.map(({ name }) => name);
  if (!names) return "The environment has no such check.";
  if (names.length === Object.keys(args).length && names.every((name) => Object.hasOwn(args, name)))
    return null;
  return `The check ${check} takes ${names.length > 0 ? `exactly: ${names.join(", ")}` : "no arguments"}.`;
}
