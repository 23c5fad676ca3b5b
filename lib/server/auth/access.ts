import type { Role, Workflow } from "@/lib/domain/project/roles";
import { readSettings, type Settings } from "@/lib/domain/project/settings";
import type { Db } from "../db/client";
import type { Project as ProjectRow } from "../db/generated/client";
import { forbidden, notFound } from "../http/problem";
import type { Actor } from "./actor";
import { readRules, type TrainingRules } from "@/lib/domain/training/rules";

export interface Project extends Omit<ProjectRow, "workflow" | "settings" | "training"> {
  workflow: Workflow;
  settings: Settings;
  training: TrainingRules;
}

export function toProject(row: ProjectRow): Project {
  return {
    ...row,
    workflow: row.workflow as Workflow,
    settings: readSettings(row.settings),
    training: readRules(row.training),
  };
}

/** An admin can do what a lead does, in every project. */
export function rolesIn(actor: Actor, projectId: string): Role[] {
  const roles = actor.roles[projectId] ?? [];
  return actor.admin && !roles.includes("lead") ? [...roles, "lead"] : roles;
}

export function isLead(actor: Actor, projectId: string): boolean {
  return rolesIn(actor, projectId).includes("lead");
}

/** To someone outside the project, `what` does not exist. */
export function requireRole(actor: Actor, projectId: string, role: Role | "member", what: string): void {
  const roles = rolesIn(actor, projectId);
  if (roles.length === 0) throw notFound(what);
  if (role !== "member" && !roles.includes(role))
    throw forbidden(`This needs the ${role} role in this project.`);
}

export function requireAdmin(actor: Actor): void {
  if (!actor.admin) throw forbidden("Only an admin can do this.");
}

export async function requireProject(
  tx: Db,
  actor: Actor,
  slug: string,
  role: Role | "member",
): Promise<Project> {
  const row = await tx.project.findUnique({ where: { slug } });
  if (!row) throw notFound("project");
  requireRole(actor, row.id, role, "project");
  return toProject(row);
}
