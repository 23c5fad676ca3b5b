import { requireProject, toProject } from "../auth/access";
import { json, lockName, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import { saveGuidelines } from "../guidelines/save-guidelines";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { describeProject, hasRevisions } from "./get-project";

export const updateProject: Handler<"PATCH /projects/{slug}"> = (
  actor,
  { slug, name, guidelines, settings },
) =>
  transaction(async (tx) => {
    await lockName(tx, `project-settings:${slug}`);
    const before = await requireProject(tx, actor, slug, "lead");
    const merged = { ...before.settings, ...settings };
    if (merged.propagation !== before.settings.propagation && (await hasRevisions(tx, before.id)))
      throw conflict("The propagation policy cannot change once labels have been submitted.");

    if (guidelines !== undefined) await saveGuidelines(tx, before.id, actor.id, { text: guidelines });
    const project = await tx.project.update({
      where: { id: before.id },
      data: { name, settings: json(merged) },
    });
    await recordEvent(tx, {
      type: "project.updated",
      actorId: actor.id,
      projectId: project.id,
      data: { name, settings, guidelines: guidelines !== undefined },
    });
    return describeProject(tx, actor, toProject(project));
  });
