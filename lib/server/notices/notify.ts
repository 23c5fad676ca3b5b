import type { Db } from "../db/client";

export interface NewNotice {
  projectId: string;
  kind: string;
  /** Never a cell's value or note: notices are read without the visibility rule. */
  text: string;
  /** The page that it leads to, under the project's own, such as "feedback". */
  page: string;
}

/** Call it in the transaction that makes the change. */
export async function notify(tx: Db, userIds: string[], notice: NewNotice): Promise<void> {
  if (userIds.length > 0)
    await tx.notice.createMany({ data: userIds.map((userId) => ({ ...notice, userId })) });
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
