import type { Db } from "../db/client";
import { lockImports } from "../imports/record";

/** Shuts everyone out, and ends the imports, releases, judges' runs, forks and leases under way. Their workers then stop. */
export async function stopProject(tx: Db, projectId: string): Promise<void> {
  await lockImports(tx, projectId);
  await tx.member.deleteMany({ where: { projectId } });
  await tx.invite.deleteMany({ where: { projectId } });
  await tx.notice.deleteMany({ where: { projectId } });
  await tx.import.updateMany({
    where: { projectId, OR: [{ finishedAt: null }, { status: "undoing" }] },
    data: { status: "cancelled", finishedAt: new Date() },
  });
  await tx.release.updateMany({ where: { projectId }, data: { status: "failed" } });
  await tx.judgeRun.updateMany({
    where: { version: { judge: { projectId } } },
    data: { status: "cancelled", holder: null },
  });
  await tx.forkJob.updateMany({
    where: { signal: { projectId } },
    data: { status: "cancelled", holder: null },
  });
  await tx.$executeRaw`
    UPDATE "Pass" p SET "dueAt" = NULL
    WHERE "dueAt" > '-infinity' AND (SELECT "projectId" FROM "Task" WHERE id = p."taskId") = ${projectId}`;
}
