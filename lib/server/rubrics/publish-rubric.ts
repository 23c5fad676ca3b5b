import { changesBetween, kindOf } from "@/lib/domain/rubric/changes";
import { requireProject } from "../auth/access";
import { db, json, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { lockImports } from "../imports/record";
import { notifyTeam } from "../notices/notify";
import { requireRubric } from "./given-rubric";
import { moveUntouched } from "./move-untouched";
import { rubricsOf } from "./versions";

const NEWS = { questions: "its questions have changed", wording: "its wording has changed" };

export const publishRubric: Handler<"PUT /projects/{slug}/rubric"> = async (
  actor,
  { slug, note, base, ...input },
) => {
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  const rubric = requireRubric(input.rubric);
  const version = await transaction(async (tx) => {
    // No batch of an import is then half way through writing tasks under the old version.
    await lockImports(tx, projectId);
    const [latest] = await rubricsOf(tx, projectId);
    const kind = kindOf(changesBetween(latest.rubric, rubric));
    if (!kind) return latest.number;
    if (base !== undefined && base !== latest.number)
      throw conflict(`Version ${latest.number} was published while you edited version ${base}.`, "stale");

    const number = latest.number + 1;
    await tx.rubricVersion.createMany({
      data: { projectId, number, definition: json(rubric), userId: actor.id, note: note || null },
    });
    await recordEvent(tx, {
      type: "rubric.published",
      actorId: actor.id,
      projectId,
      data: { version: number, kind },
    });
    const text = `The rubric is now at version ${number}: ${NEWS[kind]}.`;
    await notifyTeam(
      tx,
      "everyone",
      { projectId, kind: "rubric", text, page: "guidelines?changes=rubric" },
      actor.id,
    );
    return number;
  });
  return { version, moved: await moveUntouched(projectId) };
};
