import { randomUUID } from "node:crypto";
import { causeOf } from "@/lib/formats/errors";
import { importerNamed } from "@/lib/formats/importers/detect";
import { requireProject } from "../auth/access";
import { db, json } from "../db/client";
import type { Handler } from "../http/handler";
import { invalid } from "../http/problem";
import { enqueue } from "../jobs/job";
import { runtime } from "../runtime/current";
import { importJob } from "./jobs";
import { EMPTY_SUMMARY, toImportView } from "./record";
import { storeUpload, uploadKey } from "./upload";

export const startImport: Handler<"POST /projects/{slug}/imports"> = async (actor, input, request) => {
  const { slug, name, format, only } = input;
  const project = await requireProject(db(), actor, slug, "lead");
  try {
    if (format) importerNamed(format);
  } catch (error) {
    throw invalid(causeOf(error));
  }

  const id = randomUUID();
  let row;
  try {
    await storeUpload(id, request);
    row = await db().import.create({
      data: {
        id,
        name,
        projectId: project.id,
        userId: actor.id,
        status: "queued",
        options: json({ format, only }),
        summary: json(EMPTY_SUMMARY),
        heartbeatAt: new Date(),
      },
    });
  } catch (error) {
    await runtime().blobs.remove(uploadKey(id));
    throw error;
  }
  await enqueue(importJob, { id });
  return toImportView(row);
};
