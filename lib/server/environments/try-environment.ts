import { EnvironmentFault } from "@/lib/domain/environment/fault";
import { requireAdmin } from "../auth/access";
import { db } from "../db/client";
import type { Environment } from "../db/generated/client";
import type { Handler } from "../http/handler";
import { targetOf } from "./call";
import { requireEnvironment } from "./manage";
import { send } from "./send";
import { runtime } from "../runtime/current";

const LONGEST_MS = 30_000;

/** It takes no slot, as it starts nothing in the environment, and an admin must be able to try a busy one. */
async function readChecks(environment: Environment): Promise<number> {
  const { id, baseUrl, timeoutMs } = environment;
  const target = { ...targetOf(environment), timeoutMs: Math.min(timeoutMs, LONGEST_MS) };
  const { checks } = await send(target, "describe", {}, { signal: runtime().stopping, retries: 0 });
  await db().environment.updateMany({ where: { id, baseUrl }, data: { checks: JSON.stringify(checks) } });
  return checks.length;
}

export const tryEnvironment: Handler<"POST /admin/environments/{id}/try"> = async (actor, { id }) => {
  requireAdmin(actor);
  const environment = await requireEnvironment(db(), id);
  const started = performance.now();
  const result = await readChecks(environment).then(
    (count) => ({
      ok: true,
      message: `It answered, and has ${count || "no"} check${count === 1 ? "" : "s"}.`,
    }),
    (error: unknown) => {
      if (error instanceof EnvironmentFault) return { ok: false, message: error.diagnosis };
      throw error;
    },
  );
  return { ...result, ms: Math.round(performance.now() - started) };
};
