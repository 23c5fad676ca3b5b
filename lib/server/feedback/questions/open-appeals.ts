import { sameValue } from "@/lib/domain/cells/values";
import type { Db } from "../../db/client";
import type { Task } from "../../workflow/load-task";
import { explain } from "../overturned/explain";
import type { Findings } from "../overturned/findings";
import { closeQuestion, readBody } from "./stored";

/** After new gold: an appeal that has got its way is upheld, and the others now stand against the new answer. */
export async function reviewOpenAppeals(tx: Db, task: Task, findings: Findings): Promise<void> {
  const appeals = await tx.question.findMany({ where: { taskId: task.id, kind: "appeal", status: "open" } });
  for (const appeal of appeals) {
    const body = readBody(appeal);
    if (sameValue(findings.gold.cells[appeal.path ?? ""]?.value, body.difference?.mine.value)) {
      const reply = "The task was approved again, and your answer is now the final one.";
      await closeQuestion(tx, appeal, { status: "upheld", reply, repliedBy: null });
      continue;
    }
    const own = findings.passes.find(({ pass }) => pass.userId === appeal.userId);
    const items = own ? await explain(tx, task, findings, own) : [];
    const difference = items.find(({ topic }) => topic.path === appeal.path);
    if (difference)
      await tx.question.updateMany({
        where: { id: appeal.id },
        data: { body: JSON.stringify({ ...body, difference }) },
      });
  }
}
