import { type Db, lockName } from "../db/client";

const nameOf = (projectId: string): string => `pay:${projectId}`;

/** For a change of rates or a close, which every approval then falls wholly before or after. */
export const lockBooks = (tx: Db, projectId: string): Promise<void> => lockName(tx, nameOf(projectId));

/** For an approval. Approvals do not wait for each other. */
export async function shareBooks(tx: Db, projectId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended(${nameOf(projectId)}, 0))`;
}
