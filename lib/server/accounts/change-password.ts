import { checkPassword, hashPassword } from "../auth/passwords";
import { transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict, invalid } from "../http/problem";

export const changePassword: Handler<"POST /me/password"> = async (actor, { current, password }, request) => {
  const user = await checkPassword(actor.email, current, request);
  const message = "That is not your current password.";
  if (!user) throw invalid(message, { fields: [{ field: "current", message }] });

  const passwordHash = await hashPassword(password);
  await transaction(async (tx) => {
    const { count } = await tx.user.updateMany({
      where: { id: user.id, sessionEpoch: user.sessionEpoch },
      data: { passwordHash, sessionEpoch: { increment: 1 } },
    });
    if (count === 0) throw conflict("Your password was changed a moment ago. Sign in again.");
    await tx.accountLink.deleteMany({ where: { userId: user.id } });
    await recordEvent(tx, { type: "account.password-changed", actorId: user.id });
  });
};
