import { requireProject } from "../auth/access";
import { transaction } from "../db/client";
import type { Handler } from "../http/handler";

export const markRead: Handler<"POST /projects/{slug}/feedback/read"> = (actor, { slug, of }) =>
  transaction(async (tx) => {
    const project = await requireProject(tx, actor, slug, "member");
    const where = { projectId: project.id, userId: actor.id, readAt: null };
    const data = { readAt: new Date() };
    if (of === "overturned") await tx.overturn.updateMany({ where, data });
    else await tx.question.updateMany({ where: { ...where, status: { not: "open" } }, data });
    const kinds = of === "overturned" ? [of] : ["answered", "upheld", "rejected"];
    await tx.notice.updateMany({ where: { ...where, kind: { in: kinds } }, data });
  });
