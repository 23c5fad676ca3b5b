import { lockAdmins, requireOtherAdmin } from "../accounts/admins";
import { closeAddress } from "../accounts/former-account";
import { requirePerson } from "../accounts/users";
import { requireAdmin } from "../auth/access";
import { closeIdentities } from "../auth/company/closed";
import { forgetFailures } from "../auth/sign-in-limit";
import { transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { releaseWork } from "../workflow/release-work";
import { forgetName } from "./forget-name";

/** Passes, revisions and pay lines name a person by id alone, so they stay exactly as they are. */
export const deactivateUser: Handler<"POST /users/{id}/deactivate"> = async (actor, { id }) => {
  requireAdmin(actor);
  const { before, after } = await transaction(async (tx) => {
    await lockAdmins(tx);
    const before = await requirePerson(tx, id);
    if (before.admin) await requireOtherAdmin(tx);

    // First, as it waits for whatever is giving them a role, a token or a task, which the rest then sees.
    const after = await tx.user.update({
      where: { id },
      data: {
        name: `Former member ${id.slice(0, 6)}`,
        email: `${id}@deactivated.invalid`,
        passwordHash: null,
        admin: false,
        sessionEpoch: { increment: 1 },
        deactivatedAt: new Date(),
      },
    });
    await forgetName(tx, before);
    const where = { userId: id };
    await tx.apiToken.deleteMany({ where });
    await tx.accountLink.deleteMany({ where });
    await closeIdentities(tx, id);
    await closeAddress(tx, before);
    await tx.notice.deleteMany({ where });
    // One that they sent to another address of their own would let them back in.
    await tx.$executeRaw`DELETE FROM "Invite" WHERE email = ${before.email} OR id IN (
      SELECT data->>'id' FROM "Event" WHERE "actorId" = ${id} AND type = 'invite.created')`;
    await recordEvent(tx, { type: "account.deactivated", actorId: actor.id, data: where });

    const members = await tx.member.findMany({ where, orderBy: { projectId: "asc" } });
    await tx.member.deleteMany({ where });
    for (const { projectId } of members) await releaseWork(tx, actor, projectId, { id, roles: [] });
    return { before, after };
  });
  await forgetFailures(before.email);
  return after;
};
