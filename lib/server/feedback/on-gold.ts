import type { Db } from "../db/client";
import { notify } from "../notices/notify";
import type { Approval } from "../review/approve";
import type { Task } from "../workflow/load-task";
import { noticeOf } from "./notices";
import { loadFindings } from "./overturned/findings";
import { indexPasses } from "./overturned/index-passes";
import { reportChangedPrecedents } from "./precedents/report-changed";
import { reviewOpenAppeals } from "./questions/open-appeals";

/** Called on a locked task once its new gold is stored. */
export async function onGold(tx: Db, task: Task, { via, approverId, cells }: Approval): Promise<void> {
  const findings = await loadFindings(tx, task);
  if (!findings) return;
  const surprised = await indexPasses(tx, task, findings);
  // Of a difference that was conceded or let pass, the reviewer knows already.
  if (via === "adjudication") {
    const others = surprised.filter((userId) => userId !== approverId);
    await notify(tx, others, noticeOf(task.projectId, "overturned"));
  }
  await reviewOpenAppeals(tx, task, findings);
  await reportChangedPrecedents(tx, task, cells);
}
