import { type Extra, EXTRAS } from "@/lib/domain/project/extras";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { type Project, requireProject, rolesIn } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db } from "../db/client";
import { guidelinesVersion } from "../guidelines/versions";
import type { Handler, Output } from "../http/handler";
import { usesPairs } from "../pairs/current";

export async function hasRevisions(tx: Db, projectId: string): Promise<boolean> {
  return (await tx.revision.findFirst({ where: { task: { projectId } }, select: { id: true } })) !== null;
}

export async function usesForks(tx: Db, id: string): Promise<boolean> {
  const forked = [{ environmentId: { not: null } }, { signals: { some: { kind: "replay" } } }];
  return (await tx.project.count({ where: { id, OR: forked } })) > 0;
}

async function extrasOf(tx: Db, { id }: Project, rubric: Rubric): Promise<Extra[]> {
  const used = {
    forks: await usesForks(tx, id),
    pairs: await usesPairs(tx, id, rubric),
    samples: (await tx.signal.count({ where: { projectId: id, samples: { some: {} } } })) > 0,
  };
  return EXTRAS.filter((extra) => used[extra]);
}

async function isSolo(tx: Db, { id, workflow }: Project): Promise<boolean> {
  const where = { projectId: id };
  if (workflow !== "single") return false;
  return (await tx.member.count({ where })) + (await tx.invite.count({ where })) <= 1;
}

export async function describeProject(
  tx: Db,
  actor: Actor,
  project: Project,
): Promise<Output<"GET /projects/{slug}">> {
  const { definition, number } = await tx.rubricVersion.findFirstOrThrow({
    where: { projectId: project.id },
    orderBy: { number: "desc" },
  });
  return {
    ...project,
    rubric: definition as Rubric,
    rubricVersion: number,
    guidelinesVersion: await guidelinesVersion(tx, project.id),
    roles: rolesIn(actor, project.id),
    demo: project.demoOf !== null || undefined,
    propagationLocked: await hasRevisions(tx, project.id),
    uses: await extrasOf(tx, project, definition as Rubric),
    solo: await isSolo(tx, project),
  };
}

export const getProject: Handler<"GET /projects/{slug}"> = async (actor, { slug }) =>
  describeProject(db(), actor, await requireProject(db(), actor, slug, "member"));
