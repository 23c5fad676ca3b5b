import { hash, verify } from "@node-rs/argon2";
import { db } from "../db/client";
import type { User } from "../db/generated/client";
import { storable } from "../db/text";
import { unauthorized } from "../http/problem";
import { limitFailures } from "./sign-in-limit";

/** Keyboards differ in how they encode an accented letter. */
const canonical = (password: string): string => storable(password).normalize("NFKC");

export function hashPassword(password: string): Promise<string> {
  return hash(canonical(password));
}

/** The account with this address and password, if there is one. Failures are rate-limited. */
export function checkPassword(typedEmail: string, password: string, request: Request): Promise<User | null> {
  const email = storable(typedEmail).trim().toLowerCase();
  return limitFailures(email, request, async () => {
    const user = await db().user.findUnique({ where: { email } });
    if (user?.passwordHash) return (await verify(user.passwordHash, canonical(password))) ? user : null;
    // The same work as for a known address, so that the time taken does not tell them apart.
    await hashPassword(password);
    return null;
  });
}

export async function requirePassword(email: string, password: string, request: Request): Promise<User> {
  const user = await checkPassword(email, password, request);
  if (!user) throw unauthorized("The email address or the password is wrong.");
  return user;
}
