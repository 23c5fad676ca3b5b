import type { Role } from "@/lib/domain/project/roles";
import { readSettings } from "@/lib/domain/project/settings";
import { withBetterActions } from "@/lib/domain/rubric/better";
import { presets } from "@/lib/domain/rubric/presets";
import { presetStarts, type Start } from "@/lib/domain/rubric/presets/starts";
import { requireAdmin, toProject } from "../auth/access";
import { json, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { Problem } from "../http/problem";
import { requireRubric } from "../rubrics/given-rubric";
import { describeProject } from "./get-project";

export const createProject: Handler<"POST /projects"> = async (
  actor,
  { slug, name, rubric, betterActions, workflow, settings },
) => {
  requireAdmin(actor);
  const named = typeof rubric === "string";
  const given = named ? presets[rubric] : requireRubric(rubric);
  const definition = betterActions ? requireRubric(withBetterActions(given, true)) : given;
  const start: Start = named ? presetStarts[rubric] : { guidelines: "" };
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
        settings: json(readSettings({ ...start.settings, ...settings })),
        guidelines: start.guidelines,
        guidelineVersions: { create: start.guidelines ? [{ number: 1, text: start.guidelines }] : [] },
        rubrics: { create: { number: 1, definition: json(definition) } },
        members: { create: actor.system ? [] : [{ userId: actor.id, roles }] },
      },
    });
    await recordEvent(tx, {
      type: "project.created",
      actorId: actor.id,
      projectId: project.id,
      data: { name, rubric: definition.name, workflow },
    });
    return describeProject(tx, { ...actor, roles: { [project.id]: roles } }, toProject(project));
  });
};
