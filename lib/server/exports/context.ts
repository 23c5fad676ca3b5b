import type { Rubric } from "@/lib/domain/rubric/schema";
import type { Context } from "@/lib/formats/exporters/exporter";
import type { Project } from "../auth/access";
import { db } from "../db/client";
import type { ExportImages } from "./images";

/** What every exporter is told about a project. Call it after selecting, so that it knows each run's rubric. */
export async function exportContext(project: Project, images: ExportImages): Promise<Context> {
  const versions = await db().rubricVersion.findMany({
    where: { projectId: project.id },
    orderBy: { number: "asc" },
  });
  return {
    deductions: project.settings,
    rubrics: versions.map(({ definition }) => definition as Rubric),
    image: (reference) => images.write(reference),
  };
}
