import { deadLink, daysFromNow, liveLink } from "../auth/links";
import { hashPassword } from "../auth/passwords";
import { newSecret } from "../auth/secrets";
import { type Db, db, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { countAdmins, lockAdmins } from "./admins";

/** The path of a one-time link that creates the first admin, or null once there is one. */
export async function createSetupLink(): Promise<string | null> {
  if (await countAdmins(db())) return null;
  const { secret, hash } = newSecret();
  await db().accountLink.create({ data: { hash, expiresAt: daysFromNow(7) } });
  return `/setup/${secret}`;
}

export async function requireSetupLink(tx: Db, code: string): Promise<void> {
  if (await countAdmins(tx)) throw deadLink("Goldstep has its admin already, so sign in.");
  if (!(await tx.accountLink.count({ where: { ...liveLink(code), userId: null } })))
    throw deadLink("Restart the server to print a new one.");
}

export const createFirstAdmin: Handler<"POST /setup/{code}"> = async (_, { code, name, email, password }) => {
  await requireSetupLink(db(), code);
  const passwordHash = await hashPassword(password);
  return transaction(async (tx) => {
    await lockAdmins(tx);
    await requireSetupLink(tx, code);
    if (await tx.user.count({ where: { email } }))
      throw conflict("That address has an account already. Use another.");
    const user = await tx.user.create({ data: { name, email, passwordHash, admin: true } });
    await tx.accountLink.deleteMany({ where: { userId: null } });
    await recordEvent(tx, { type: "account.first-admin", actorId: user.id });
    return user;
  });
};
