import { exporters } from "@/lib/formats/exporters/registry";
import { requireProject } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { invalid } from "../http/problem";
import { encode, toBody, zipped } from "./download";
import { goldRuns } from "./gold-runs";
import { ExportImages } from "./images";
import { selectGold } from "./selection";

export const exportGold: Handler<"GET /projects/{slug}/export"> = async (actor, input) => {
  const { slug, format, zip } = input;
  const project = await requireProject(db(), actor, slug, "lead");
  const exporter = exporters.find(({ id }) => id === format);
  if (!exporter)
    throw invalid(`There is no such format. Choose from: ${exporters.map(({ id }) => id).join(", ")}.`);

  const { revisionIds, withheld } = await selectGold(db(), actor, project);
  const images = new ExportImages(input.images ?? (zip ? "paths" : "inline"));
  const records = encode(
    exporter.write(goldRuns(actor, project, revisionIds), {
      deductions: project.settings,
      image: (reference) => images.write(reference),
    }),
  );
  return new Response(toBody(zip ? zipped(`gold.${exporter.extension}`, records, images) : records), {
    headers: {
      "content-type": zip ? "application/zip" : exporter.mediaType,
      "content-disposition": `attachment; filename="${project.slug}-gold.${zip ? "zip" : exporter.extension}"`,
      "goldstep-tasks": String(revisionIds.length),
      "goldstep-withheld": String(withheld),
    },
  });
};
