import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import { Problem } from "../http/problem";
import { withheldTaskIds } from "../visibility/rule";

/** For what acts on a whole period, and would underpay someone if it left tasks out. */
export async function requireWholePayroll(tx: Db, actor: Actor, slug: string): Promise<Project> {
  const project = await requireProject(tx, actor, slug, "lead");
  if ((await withheldTaskIds(tx, actor, project.id)).length === 0) return project;
  throw new Problem(
    403,
    "blind",
    "You hold an open blind pass, so part of the payroll is withheld from you. Submit or skip it first.",
  );
}
