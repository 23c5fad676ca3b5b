import { type Role, ROLES } from "@/lib/domain/project/roles";
import { type Db, lockName } from "../db/client";
import { readRules } from "@/lib/domain/training/rules";
import { clearStanding } from "../training/standing";

/** Each role once, in the usual order. */
export function orderRoles(roles: string[]): Role[] {
  return ROLES.filter((role) => roles.includes(role));
}

/** A person's roles, held still until the transaction ends. Empty for someone outside the project. */
export async function lockRoles(tx: Db, projectId: string, userId: string): Promise<Role[]> {
  await lockName(tx, `member:${projectId}:${userId}`);
  const member = await tx.member.findUnique({ where: { projectId_userId: { projectId, userId } } });
  return orderRoles(member?.roles ?? []);
}

export async function writeRoles(tx: Db, projectId: string, userId: string, roles: Role[]): Promise<void> {
  const { training } = await tx.project.findUniqueOrThrow({
    where: { id: projectId },
    select: { training: true },
  });
  // Leads can read the answers, so they are neither examined nor paused.
  const lead = roles.includes("lead");
  await tx.member.upsert({
    where: { projectId_userId: { projectId, userId } },
    create: {
      projectId,
      userId,
      roles,
      standing: readRules(training).qualify && !lead ? "qualifying" : "active",
    },
    update: { roles },
  });
  if (lead) await clearStanding(tx, projectId, userId);
}
