import { type Db, lockName } from "../db/client";

/** People only: the admin token's owner does not count. */
export function countAdmins(tx: Db): Promise<number> {
  return tx.user.count({ where: { admin: true, system: false } });
}

/** Taken by whatever changes who is an admin, so that a count stays true until the commit. */
export function lockAdmins(tx: Db): Promise<void> {
  return lockName(tx, "admins");
}
