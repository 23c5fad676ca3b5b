import type { RouteKey } from "@/lib/contracts/routes";
import { PASS_ROLES, type PassRole } from "@/lib/domain/project/roles";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Input } from "../http/handler";
import { getQueues } from "../passes/get-queues";
import { loadStandIns } from "./accounts";
import { followLatestTask } from "./follow";

/**
 * Runs a use case as the caller, but for three things that a demo's lead does there as the demo's accounts:
 * claims, queues, and those accounts' passes. For anyone who leads no demo it asks the database nothing.
 */
export async function runStandingIn(
  actor: Actor,
  key: RouteKey,
  input: { slug?: string; id?: string },
  runAs: (actor: Actor) => Promise<unknown>,
): Promise<unknown> {
  if (actor.demos.length > 0 && key.includes(" /passes/{id}")) {
    const projectId = { in: actor.demos.map(({ id }) => id) };
    const pass = await db().pass.findFirst({
      where: { id: input.id, user: { system: true }, task: { projectId } },
      select: { role: true, task: { select: { projectId: true } } },
    });
    if (pass) return runAs((await loadStandIns(db(), pass.task.projectId))[pass.role as PassRole]);
  }

  const demo = actor.demos.find(({ slug }) => slug === input.slug);
  if (demo && key === "POST /projects/{slug}/claims") {
    const { role, ahead } = input as Input<typeof key>;
    const standIn = (await loadStandIns(db(), demo.id))[role];
    return (!ahead && (await followLatestTask(actor, standIn, demo.id, role))) || runAs(standIn);
  }
  if (demo && key === "GET /projects/{slug}/queues") {
    const standIns = await loadStandIns(db(), demo.id);
    const queues = [];
    for (const role of PASS_ROLES) queues.push(...(await getQueues(standIns[role], demo)).queues);
    return { queues };
  }
  return runAs(actor);
}
