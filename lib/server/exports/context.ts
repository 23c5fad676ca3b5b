import type { Rubric } from "@/lib/domain/rubric/schema";
import type { Context } from "@/lib/formats/exporters/exporter";
import type { Project } from "../auth/access";
import { db } from "../db/client";
import { rubricsOf } from "../rubrics/versions";
import type { ExportImages } from "./images";

/** Oldest first. A version with no gold in the export would add empty columns, and could turn a number's into text. */
async function rubricsUsed(project: Project, revisionIds: string[]): Promise<Rubric[]> {
  const all = await rubricsOf(db(), project.id);
  if (all.length === 1 || revisionIds.length === 0) return [all[0].rubric];
  const used = await db().$queryRaw<{ id: string }[]>`
    SELECT DISTINCT "rubricId" AS id FROM "Revision" WHERE id = ANY(${revisionIds}::text[])`;
  return all.flatMap(({ id, rubric }) => (used.some((each) => each.id === id) ? [rubric] : [])).reverse();
}

/** What every exporter is told about a project, for an export of these gold revisions. */
export async function exportContext(
  project: Project,
  images: ExportImages,
  revisionIds: string[],
): Promise<Context> {
  return {
    deductions: project.settings,
    rubrics: await rubricsUsed(project, revisionIds),
    image: (reference) => images.write(reference),
  };
}
