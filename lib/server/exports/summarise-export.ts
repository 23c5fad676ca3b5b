import { requireProject, rolesIn } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { selectGold } from "./selection";

export const summariseExport: Handler<"GET /projects/{slug}/export/summary"> = async (actor, { slug }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const { revisionIds, ...counts } = await selectGold(db(), actor, project);
  return {
    ...counts,
    tasks: revisionIds.length,
    forfeitsAudits: revisionIds.length > 0 && rolesIn(actor, project.id).includes("auditor"),
  };
};
