import { newSecret } from "../auth/secrets";
import { db } from "../db/client";

const WEEK = 7 * 24 * 3_600_000;

/** The path of a one-time link that creates the first admin, or null once there is one. */
export async function createSetupLink(): Promise<string | null> {
  if (await db().user.count({ where: { admin: true, system: false } })) return null;
  const { secret, hash } = newSecret();
  await db().accountLink.create({ data: { hash, expiresAt: new Date(Date.now() + WEEK) } });
  return `/setup/${secret}`;
}
