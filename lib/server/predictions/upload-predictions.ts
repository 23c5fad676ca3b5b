import { Readable } from "node:stream";
import { PREDICTION_BYTES } from "@/lib/domain/signals/problems";
import { FormatError } from "@/lib/formats/errors";
import { readPredictions } from "@/lib/formats/predictions";
import { requireProject } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { invalid } from "../http/problem";
import { readBody } from "../http/read-input";
import { runtime } from "../runtime/current";
import { checkName } from "./claim-name";
import { writePredictions } from "./write-predictions";

export const uploadPredictions: Handler<"POST /projects/{slug}/predictions"> = async (
  actor,
  { slug, name },
  request,
) => {
  const project = await requireProject(db(), actor, slug, "lead");
  await checkName(db(), project.id, name, "upload");
  const body = await readBody(
    request,
    PREDICTION_BYTES,
    "a file of predictions. Split it, and upload the parts under one name",
  );
  const file = await readPredictions(Readable.from([body]), runtime().config.limits).catch((error) => {
    throw error instanceof FormatError ? invalid(`Nothing was stored. ${error.message}`) : error;
  });
  return writePredictions(actor, project.id, name, file);
};
