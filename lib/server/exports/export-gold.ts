import { whyUnavailable } from "@/lib/formats/exporters/needs";
import { passes } from "@/lib/formats/exporters/passes";
import { exporters } from "@/lib/formats/exporters/registry";
import { trlPreference } from "@/lib/formats/exporters/training/trl-preference";
import { requireProject } from "../auth/access";
import { db } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { invalid } from "../http/problem";
import { rubricsOf } from "../rubrics/versions";
import { exportContext } from "./context";
import { encode, toBody, zipped } from "./download";
import { findFormat } from "./find-format";
import { goldRuns } from "./gold-runs";
import { ExportImages } from "./images";
import { pairedRuns } from "./paired-runs";
import { selectFor } from "./selection";
import { workedRuns } from "./worked-runs";

export const exportGold: Handler<"GET /projects/{slug}/export"> = async (actor, input) => {
  const { slug, format: id, zip, images: imageMode, zero, names, ...filter } = input;
  const project = await requireProject(db(), actor, slug, "lead");
  const format = findFormat(id);
  const unavailable = whyUnavailable(
    format,
    (await rubricsOf(db(), project.id)).map(({ rubric }) => rubric),
  );
  if (unavailable) throw invalid(unavailable);
  if (format.needsZero && !zero) {
    throw invalid(
      `${format.title} has no label of 0. Set zero to true or false to count a 0 as that, or to stop to end each run before its first 0.`,
    );
  }

  const { ids, withheld, leftOut } = await selectFor(actor, project, filter, true, format);
  if (names) {
    const data = { format: id, tasks: ids.length };
    await recordEvent(db(), { type: "export.named", actorId: actor.id, projectId: project.id, data });
  }
  const images = new ExportImages(imageMode ?? (zip ? "paths" : "inline"));
  const ofGold = exporters.find((exporter) => exporter.id === id);
  const context = { ...(await exportContext(project, images, ofGold ? ids : [])), zero };
  const records = encode(
    ofGold
      ? ofGold.write(goldRuns(actor, project, ids, { names }), context)
      : id === trlPreference.id
        ? trlPreference.write(pairedRuns(actor, project, ids), context)
        : passes.write(workedRuns(actor, project, ids, { names }), context),
  );

  const { fileStem = id, extension, mediaType } = format;
  return new Response(toBody(zip ? zipped(`${fileStem}.${extension}`, records, images) : records), {
    headers: {
      "content-type": zip ? "application/zip" : mediaType,
      "content-disposition": `attachment; filename="${project.slug}-${fileStem}.${zip ? "zip" : extension}"`,
      "goldstep-tasks": String(ids.length),
      "goldstep-withheld": String(withheld),
      "goldstep-left-out": String(leftOut),
    },
  });
};
