import type { Role } from "@/lib/domain/project/roles";
import { inheritExposure } from "../accounts/former-account";
import type { Actor } from "../auth/actor";
import { isCompanyAddress } from "../auth/company/domains";
import { deadLink, liveLink } from "../auth/links";
import { hashPassword } from "../auth/passwords";
import { type Db, db, lockName, transaction } from "../db/client";
import type { Invite, Prisma } from "../db/generated/client";
import { recordEvent } from "../events/record";
import type { Handler, Input } from "../http/handler";
import { forbidden, invalid, unauthorized } from "../http/problem";
import { lockRoles, orderRoles, writeRoles } from "./membership";

const ADVICE = "Ask the project's lead for a new one.";

interface OpenInvite extends Invite {
  project: { slug: string; name: string };
  hasAccount: boolean;
}

async function openInvite(code: string): Promise<OpenInvite> {
  const invite = await db().invite.findUnique({
    where: liveLink(code),
    include: { project: { select: { slug: true, name: true } } },
  });
  if (!invite) throw deadLink(ADVICE);
  return { ...invite, hasAccount: (await db().user.count({ where: { email: invite.email } })) > 0 };
}

export const getInvite: Handler<"GET /invites/{code}"> = async (actor, { code }) => {
  const { email, roles, project, hasAccount } = await openInvite(code);
  return {
    email,
    roles: orderRoles(roles),
    projectName: project.name,
    hasAccount,
    companyOnly: isCompanyAddress(email),
    signedInAs: actor?.email ?? null,
  };
};

/** A link proves nothing about who holds it, so it never opens an account that exists. */
function requireOwner(actor: Actor | null, email: string): Actor {
  const message = `${email} has an account. Sign in to it, then accept.`;
  if (!actor) throw unauthorized(message);
  if (actor.email !== email || actor.system) throw forbidden(message);
  return actor;
}

async function newAccount(
  email: string,
  { name, password }: Input<"POST /invites/{code}/accept">,
): Promise<Prisma.UserCreateInput> {
  if (isCompanyAddress(email)) throw forbidden(`${email} joins with company sign-in, not a password.`);
  if (!name || !password) throw invalid("A new account needs a name and a password.");
  return { email, name, passwordHash: await hashPassword(password) };
}

/** The member's roles afterwards, or null if the invitation has gone meanwhile. */
async function join(
  tx: Db,
  { id, projectId, roles: offered }: Invite,
  userId: string,
): Promise<Role[] | null> {
  const { count } = await tx.invite.deleteMany({ where: { id } });
  if (count === 0) return null;
  const roles = orderRoles([...(await lockRoles(tx, projectId, userId)), ...offered]);
  await writeRoles(tx, projectId, userId, roles);
  await recordEvent(tx, { type: "invite.accepted", actorId: userId, projectId, data: { id, roles } });
  return roles;
}

/** For someone who has proved that the address is theirs, which is more than a link proves. */
export async function acceptInvitesOf(tx: Db, { id, email }: { id: string; email: string }): Promise<void> {
  const where = { email, expiresAt: { gt: new Date() } };
  for (const invite of await tx.invite.findMany({ where, orderBy: { projectId: "asc" } }))
    await join(tx, invite, id);
}

export const acceptInvite: Handler<"POST /invites/{code}/accept"> = async (actor, input) => {
  const invite = await openInvite(input.code);
  const { email, project, hasAccount } = invite;
  const joiner = hasAccount
    ? { owner: requireOwner(actor, email) }
    : { data: await newAccount(email, input) };

  return transaction(async (tx) => {
    await lockName(tx, `address:${email}`);
    if (!(await tx.invite.count({ where: { id: invite.id } }))) throw deadLink(ADVICE);
    const user = joiner.owner ?? (await tx.user.create({ data: joiner.data }));
    if (!joiner.owner) await inheritExposure(tx, user);
    const roles = await join(tx, invite, user.id);
    if (!roles) throw deadLink(ADVICE);
    return { id: user.id, name: user.name, email, roles, project: project.slug };
  });
};
