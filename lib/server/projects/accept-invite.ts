import type { Actor } from "../auth/actor";
import { deadLink, liveLink } from "../auth/links";
import { hashPassword } from "../auth/passwords";
import { db, transaction } from "../db/client";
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
  if (!name || !password) throw invalid("A new account needs a name and a password.");
  return { email, name, passwordHash: await hashPassword(password) };
}

export const acceptInvite: Handler<"POST /invites/{code}/accept"> = async (actor, input) => {
  const { id, email, projectId, project, hasAccount, roles: offered } = await openInvite(input.code);
  const joiner = hasAccount
    ? { owner: requireOwner(actor, email) }
    : { data: await newAccount(email, input) };

  return transaction(async (tx) => {
    const { count } = await tx.invite.deleteMany({ where: { id } });
    if (count === 0) throw deadLink(ADVICE);
    const user = joiner.owner ?? (await tx.user.create({ data: joiner.data }));
    const roles = orderRoles([...(await lockRoles(tx, projectId, user.id)), ...offered]);
    await writeRoles(tx, projectId, user.id, roles);
    await recordEvent(tx, { type: "invite.accepted", actorId: user.id, projectId, data: { id, roles } });
    return { id: user.id, name: user.name, email, roles, project: project.slug };
  });
};
