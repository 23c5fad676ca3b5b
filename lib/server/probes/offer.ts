import type { EnvironmentCheck } from "@/lib/domain/environment/protocol";
import type { Db } from "../db/client";
import type { OwnPass } from "../passes/own-pass";
import { projectChecks } from "./checks";

/** Undefined where the pass has nothing to probe with. */
export async function offerChecks(tx: Db, { task, pass }: OwnPass): Promise<EnvironmentCheck[] | undefined> {
  if (task.project.settings.probesPerPass === 0 || !task.revealed.includes(pass.id)) return undefined;
  const checks = await projectChecks(tx, task.projectId);
  return checks.length > 0 ? checks : undefined;
}
