import { EnvironmentFault } from "@/lib/domain/environment/fault";
import type { EnvironmentCheck } from "@/lib/domain/environment/protocol";
import type { ProbeQuestion } from "@/lib/domain/probes/probe";
import { type Db, db } from "../db/client";
import { callEnvironment } from "../environments/call";
import { loadRunForEnvironment } from "../environments/load-run";
import { checksOf, environmentOf } from "../environments/stored";
import type { Task } from "../workflow/load-task";

export async function projectChecks(tx: Db, projectId: string): Promise<EnvironmentCheck[]> {
  const environment = await environmentOf(tx, projectId);
  return environment ? checksOf(environment) : [];
}

/**
 * The check's answer, or an `EnvironmentFault`. The final state is also restored by itself, since
 * an answer about some other state, or from a check that changed it, is no evidence.
 */
export async function runCheck(
  task: Task,
  { check: name, args }: ProbeQuestion,
  options: Parameters<typeof callEnvironment>[3],
): Promise<string> {
  const environment = await environmentOf(db(), task.projectId);
  if (!environment) throw new EnvironmentFault("removed");
  const run = await loadRunForEnvironment(db(), task);
  const [checked, restored] = await Promise.all([
    callEnvironment(environment, "check", { run, name, args }, options),
    callEnvironment(environment, "restore", { run, step: run.steps.length }, options),
  ]);
  if (checked.state !== restored.state) throw new EnvironmentFault("inconsistent");
  return checked.answer;
}
