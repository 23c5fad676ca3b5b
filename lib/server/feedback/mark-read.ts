import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, transaction } from "../db/client";
import type { Handler } from "../http/handler";
import { loadOwnPass } from "../passes/own-pass";

/** Each is a kind of notice, and all but the first are also a status of a question. */
type Kind = "overturned" | "answered" | "upheld" | "rejected";

async function markKinds(tx: Db, actor: Actor, projectId: string, kinds: Kind[]): Promise<void> {
  const where = { projectId, userId: actor.id, readAt: null };
  const data = { readAt: new Date() };
  if (kinds.includes("overturned")) await tx.overturn.updateMany({ where, data });
  else await tx.question.updateMany({ where: { ...where, status: { in: kinds } }, data });
  await tx.notice.updateMany({ where: { ...where, kind: { in: kinds } }, data });
}

export const markRead: Handler<"POST /projects/{slug}/feedback/read"> = (actor, { slug, of }) =>
  transaction(async (tx) => {
    const { id } = await requireProject(tx, actor, slug, "member");
    await markKinds(tx, actor, id, of === "overturned" ? [of] : ["answered", "upheld", "rejected"]);
  });

/** The workspace shows no appeals, so their outcomes stay unread. */
export const markAnswersRead: Handler<"POST /passes/{id}/help/read"> = (actor, { id }) =>
  transaction(async (tx) => {
    const { task } = await loadOwnPass(tx, actor, id);
    await markKinds(tx, actor, task.projectId, ["answered"]);
  });
