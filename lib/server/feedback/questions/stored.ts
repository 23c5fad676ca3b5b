import type { QuestionView } from "@/lib/contracts/feedback";
import type { Db } from "../../db/client";
import type { Question } from "../../db/generated/client";
import { recordEvent } from "../../events/record";
import { conflict } from "../../http/problem";
import { notify } from "../../notices/notify";
import { noticeOf } from "../notices";

export type { Question };
export type Body = Pick<QuestionView, "goal" | "topic" | "difference">;

export const readBody = ({ body }: Question): Body => JSON.parse(body) as Body;

export function viewQuestion(row: Question): QuestionView {
  return {
    ...readBody(row),
    id: row.id,
    kind: row.kind as QuestionView["kind"],
    status: row.status as QuestionView["status"],
    at: row.createdAt.toISOString(),
    text: row.text,
    reply: row.reply,
    repliedAt: row.repliedAt?.toISOString() ?? null,
  };
}

interface Closing {
  status: Exclude<QuestionView["status"], "open">;
  reply: string;
  /** Null where gold changed by another way. */
  repliedBy: string | null;
  blindReply?: boolean;
}

export async function closeQuestion(tx: Db, row: Question, closing: Closing): Promise<void> {
  const { id, projectId, taskId } = row;
  const { count } = await tx.question.updateMany({
    where: { id, status: "open" },
    data: { ...closing, repliedAt: new Date() },
  });
  if (count === 0) throw alreadyClosed();
  if (row.kind === "appeal" && taskId)
    await recordEvent(tx, {
      type: `appeal-${closing.status}`,
      actorId: closing.repliedBy,
      projectId,
      taskId,
    });
  await notify(tx, [row.userId], noticeOf(projectId, closing.status));
}

export const alreadyClosed = (): Error => conflict("A lead has replied to this already.", "already-replied");
