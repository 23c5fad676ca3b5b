import { requireProject } from "../auth/access";
import { json, lockName, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { setStanding } from "./standing";

export const updateRules: Handler<"PATCH /projects/{slug}/training"> = (actor, { slug, ...changes }) =>
  transaction(async (tx) => {
    await lockName(tx, `project-settings:${slug}`);
    const { id: projectId, training } = await requireProject(tx, actor, slug, "lead");
    const rules = { ...training, ...changes };
    await tx.project.updateMany({ where: { id: projectId }, data: { training: json(rules) } });
    await recordEvent(tx, { type: "training.updated", actorId: actor.id, projectId, data: changes });
    if (rules.qualify === training.qualify) return rules;

    const newcomers = {
      standing: "active",
      NOT: { roles: { has: "lead" } },
      user: { system: false, revisions: { none: { task: { projectId } } } },
    };
    const moved = await tx.member.findMany({
      where: { projectId, ...(rules.qualify ? newcomers : { standing: { in: ["qualifying", "failed"] } }) },
      orderBy: { userId: "asc" },
    });
    for (const { userId } of moved)
      await setStanding(tx, {
        projectId,
        userId,
        standing: rules.qualify ? "qualifying" : "active",
        actorId: actor.id,
      });
    return rules;
  });
