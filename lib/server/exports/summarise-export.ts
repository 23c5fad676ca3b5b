import { whyUnavailable } from "@/lib/formats/exporters/needs";
import { passes } from "@/lib/formats/exporters/passes";
import { exportFormats } from "@/lib/formats/exporters/registry";
import { requireProject, rolesIn } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { usesPairs } from "../pairs/current";
import { rubricsOf } from "../rubrics/versions";
import { findFormat } from "./find-format";
import { countExported } from "./paired-runs";
import { selectFor } from "./selection";

export const summariseExport: Handler<"GET /projects/{slug}/export/summary"> = async (actor, input) => {
  const { slug, format, acknowledge, ...filter } = input;
  const project = await requireProject(db(), actor, slug, "lead");
  const chosen = findFormat(format);
  const { ids, ...counts } = await selectFor(actor, project, filter, acknowledge, chosen);
  const roles = ids.length > 0 ? rolesIn(actor, project.id) : [];
  const rubrics = (await rubricsOf(db(), project.id)).map(({ rubric }) => rubric);
  const ofPairs = chosen.needs === "pairs";
  const offersPairs = ofPairs || (await usesPairs(db(), project.id, rubrics[0]!));
  return {
    ...counts,
    format,
    tasks: ids.length,
    pairs: ofPairs ? await countExported(ids) : undefined,
    forfeitsAudits: roles.includes("auditor"),
    forfeitsPasses: format === passes.id && roles.some((role) => role !== "lead"),
    formats: exportFormats
      .filter(({ needs }) => offersPairs || needs !== "pairs")
      .map((each) => ({ ...each, unavailable: whyUnavailable(each, rubrics) })),
  };
};
