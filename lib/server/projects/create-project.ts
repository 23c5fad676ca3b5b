import type { Role } from "@/lib/domain/project/roles";
import { readSettings } from "@/lib/domain/project/settings";
import { presets } from "@/lib/domain/rubric/presets";
import { requireAdmin, toProject } from "../auth/access";
import { json, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { Problem } from "../http/problem";
import { describeProject } from "./get-project";

export const createProject: Handler<"POST /projects"> = async (
  actor,
  { slug, name, rubric, workflow, settings },
) => {
  requireAdmin(actor);
  const roles: Role[] = actor.system ? [] : ["annotator", "lead"];
  return transaction(async (tx) => {
    if (await tx.project.count({ where: { slug } })) {
      const message = `A project with the slug “${slug}” exists already.`;
      throw new Problem(409, "conflict", message, { fields: [{ field: "slug", message }] });
    }
    const project = await tx.project.create({
      data: {
        slug,
        name,
        workflow,
        settings: json(readSettings(settings)),
        rubrics: { create: { number: 1, definition: json(presets[rubric]) } },
        members: { create: actor.system ? [] : [{ userId: actor.id, roles }] },
      },
    });
    await recordEvent(tx, {
      type: "project.created",
      actorId: actor.id,
      projectId: project.id,
      data: { name, rubric, workflow },
    });
    return describeProject(tx, { ...actor, roles: { [project.id]: roles } }, toProject(project));
  });
};
