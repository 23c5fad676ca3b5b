import type { Db } from "../db/client";

export interface NewNotice {
  projectId: string;
  kind: string;
  /** Never a cell's value or note: notices are read without the visibility rule. */
  text: string;
  /** The page that it leads to, under the project's own, such as "feedback". */
  page: string;
}

/** Call it in the transaction that makes the change. A repeat of an unread notice takes its place, and is counted. */
export async function notify(tx: Db, userIds: string[], notice: NewNotice): Promise<void> {
  if (userIds.length === 0) return;
  const { projectId, kind, text, page } = notice;
  await tx.$executeRaw`
    WITH folded AS (
      DELETE FROM "Notice"
      WHERE "userId" = ANY(${userIds}) AND "projectId" = ${projectId} AND "readAt" IS NULL
        AND kind = ${kind} AND text = ${text} AND page = ${page}
      RETURNING "userId", count)
    INSERT INTO "Notice" ("projectId", "userId", kind, text, page, count)
    SELECT ${projectId}, u.id, ${kind}, ${text}, ${page},
      1 + (SELECT COALESCE(sum(count), 0) FROM folded WHERE "userId" = u.id)
    FROM unnest(${[...new Set(userIds)]}::text[]) AS u(id)`;
}

/** To the project's leads, or to all of its members. */
export async function notifyTeam(
  tx: Db,
  who: "leads" | "everyone",
  notice: NewNotice,
  exceptUserId?: string,
): Promise<void> {
  const members = await tx.member.findMany({
    where: {
      projectId: notice.projectId,
      userId: { not: exceptUserId },
      ...(who === "leads" && { roles: { has: "lead" } }),
    },
    select: { userId: true },
  });
  await notify(
    tx,
    members.map(({ userId }) => userId),
    notice,
  );
}
