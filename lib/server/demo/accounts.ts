import { PASS_ROLES, type PassRole } from "@/lib/domain/project/roles";
import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";

export type StandIns = Record<PassRole, Actor>;

const emailOf = (projectId: string, role: PassRole): string => `${role}@${projectId}.invalid`;

/** They are system accounts with no password or token, so nobody signs in to them, resets them or changes their roles. */
export async function createStandIns(tx: Db, projectId: string): Promise<void> {
  for (const role of PASS_ROLES) {
    const members = { create: { projectId, roles: [role] } };
    await tx.user.create({
      data: { email: emailOf(projectId, role), name: `Demo ${role}`, system: true, members },
    });
  }
}

/** Each holds one role in this project, and nothing anywhere else. */
export async function loadStandIns(tx: Db, projectId: string): Promise<StandIns> {
  const users = await tx.user.findMany({
    where: { system: true, email: { in: PASS_ROLES.map((role) => emailOf(projectId, role)) } },
    select: { id: true, name: true, email: true },
  });
  function actorOf(role: PassRole): Actor {
    const user = users.find(({ email }) => email === emailOf(projectId, role));
    if (!user) throw new Error(`A demo project has no ${role}.`);
    return { ...user, admin: false, system: true, roles: { [projectId]: [role] }, demos: [] };
  }
  return { annotator: actorOf("annotator"), reviewer: actorOf("reviewer"), auditor: actorOf("auditor") };
}
