import { closedSubject } from "../auth/company/closed";
import type { Db } from "../db/client";

interface Person {
  id: string;
  email: string;
}

/** A deactivated address is kept as a closed company account is: as a hash, here under an issuer that no provider can have. */
const closedAddress = (email: string): { issuer: string; subject: string } => ({
  issuer: "address",
  subject: closedSubject(email),
});

export async function closeAddress(tx: Db, { id: userId, email }: Person): Promise<void> {
  const key = closedAddress(email);
  await tx.identity.upsert({
    where: { issuer_subject: key },
    create: { ...key, userId },
    update: { userId },
  });
}

/** Someone who comes back to a new account still knows the labels that they gave or saw, so they get no blind pass on those tasks. */
export async function inheritExposure(tx: Db, { id, email }: Person): Promise<void> {
  const where = { issuer_subject: closedAddress(email) };
  const former = await tx.identity.findUnique({ where });
  if (!former) return;
  await tx.$executeRaw`
    INSERT INTO "Exposure" ("taskId", "userId") SELECT "taskId", ${id} FROM (
      SELECT "taskId" FROM "Exposure" WHERE "userId" = ${former.userId}
      UNION SELECT "taskId" FROM "Pass" WHERE "userId" = ${former.userId} AND submissions > 0
      UNION SELECT "sourceId" FROM "Exercise" WHERE "userId" = ${former.userId} AND "submittedAt" IS NOT NULL) known`;
  await tx.identity.delete({ where });
}
