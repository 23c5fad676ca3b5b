import type { Role } from "@/lib/domain/project/roles";
import { requireAdmin } from "../auth/access";
import { type Db, db, transaction } from "../db/client";
import type { User } from "../db/generated/client";
import { pageBy } from "../db/paging";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { notFound } from "../http/problem";
import { lockAdmins, requireOtherAdmin } from "./admins";

/** Someone whose account is open, and stays so until the transaction ends. */
export async function requirePerson(tx: Db, id: string): Promise<User> {
  await tx.$executeRaw`SELECT 1 FROM "User" WHERE id = ${id} FOR KEY SHARE`;
  const user = await tx.user.findUnique({ where: { id, system: false, deactivatedAt: null } });
  if (!user) throw notFound("person");
  return user;
}

const ONLY = {
  active: { deactivatedAt: null },
  admins: { admin: true },
  deactivated: { deactivatedAt: { not: null } },
};

export const listUsers: Handler<"GET /users"> = async (actor, { search, only, ...input }) => {
  requireAdmin(actor);
  const { after, orderBy, take, cut } = pageBy(input, "asc", { email: "text" });
  // Prisma hands the text to LIKE as it is.
  const holds = { contains: search?.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } as const;
  const where = {
    system: false,
    ...(only && ONLY[only]),
    ...(search && { OR: [{ name: holds }, { email: holds }, { id: search }] }),
  };
  const { page, next } = cut(
    await db().user.findMany({
      where: { ...where, AND: after },
      orderBy,
      take,
      include: {
        members: {
          orderBy: { createdAt: "asc" },
          include: { project: { select: { slug: true, name: true } } },
        },
        _count: { select: { tokens: true, identities: true } },
      },
    }),
  );
  return {
    users: page.map(
      ({ id, name, email, admin, createdAt, deactivatedAt, passwordHash, members, _count }) => ({
        id,
        name,
        email,
        admin,
        createdAt: createdAt.toISOString(),
        deactivatedAt: deactivatedAt?.toISOString() ?? null,
        signIn: {
          password: passwordHash !== null,
          company: !deactivatedAt && _count.identities > 0,
          tokens: _count.tokens,
        },
        projects: members.map(({ project, roles }) => ({ ...project, roles: roles as Role[] })),
      }),
    ),
    total: await db().user.count({ where }),
    next,
  };
};

export const setAdmin: Handler<"PATCH /users/{id}"> = async (actor, { id, admin }) => {
  requireAdmin(actor);
  return transaction(async (tx) => {
    await lockAdmins(tx);
    const user = await requirePerson(tx, id);
    if (user.admin === admin) return user;
    if (!admin) await requireOtherAdmin(tx);
    await recordEvent(tx, { type: "account.admin", actorId: actor.id, data: { userId: id, admin } });
    return tx.user.update({ where: { id }, data: { admin } });
  });
};
