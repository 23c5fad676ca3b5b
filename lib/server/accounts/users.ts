import type { Role } from "@/lib/domain/project/roles";
import { requireAdmin } from "../auth/access";
import { type Db, db, transaction } from "../db/client";
import type { User } from "../db/generated/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict, notFound } from "../http/problem";
import { countAdmins, lockAdmins } from "./admins";

export async function requirePerson(tx: Db, id: string): Promise<User> {
  const user = await tx.user.findUnique({ where: { id, system: false } });
  if (!user) throw notFound("person");
  return user;
}

export const listUsers: Handler<"GET /users"> = async (actor) => {
  requireAdmin(actor);
  const users = await db().user.findMany({
    where: { system: false },
    orderBy: { email: "asc" },
    include: {
      members: {
        orderBy: { createdAt: "asc" },
        include: { project: { select: { slug: true, name: true } } },
      },
    },
  });
  return {
    users: users.map(({ id, name, email, admin, createdAt, members }) => ({
      id,
      name,
      email,
      admin,
      createdAt: createdAt.toISOString(),
      projects: members.map(({ project, roles }) => ({ ...project, roles: roles as Role[] })),
    })),
  };
};

export const setAdmin: Handler<"PATCH /users/{id}"> = async (actor, { id, admin }) => {
  requireAdmin(actor);
  return transaction(async (tx) => {
    await lockAdmins(tx);
    const user = await requirePerson(tx, id);
    if (user.admin === admin) return user;
    if (!admin && (await countAdmins(tx)) === 1)
      throw conflict("This is the only admin. Make someone else an admin first.");
    await recordEvent(tx, { type: "account.admin", actorId: actor.id, data: { userId: id, admin } });
    return tx.user.update({ where: { id }, data: { admin } });
  });
};
