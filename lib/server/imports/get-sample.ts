import { readSettings } from "@/lib/domain/project/settings";
import { BLIND_STATUSES } from "@/lib/domain/workflow/states";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { forbidden, notFound } from "../http/problem";
import { runtime } from "../runtime/current";
import { stagedKey } from "./images";
import { requireImport } from "./record";
import type { StoredSample } from "./sample";

/** Like any run's steps, the sample is kept from someone who has yet to judge its goal. */
async function loadSample(actor: Actor, id: string): Promise<StoredSample | null> {
  const { projectId } = await requireImport(actor, id);
  const { preview, project } = await db().import.findUniqueOrThrow({
    where: { id },
    select: { preview: true, project: { select: { settings: true } } },
  });
  if (!preview) return null;
  const sample = JSON.parse(preview) as StoredSample;
  const sameGoal = [
    { goalVersion: { goal: { key: sample.goalKey } } },
    { trajectory: { stepsHash: sample.stepsHash } },
  ];
  const judging = await db().pass.count({
    where: {
      userId: actor.id,
      status: { in: BLIND_STATUSES },
      revealed: false,
      task: { projectId, OR: sameGoal },
    },
  });
  if (judging > 0) throw forbidden("You have this run's goal open. Judge it and reveal the steps first.");
  if (readSettings(project.settings).hideIdentifiers) sample.run.policy = undefined;
  return sample;
}

export const getSample: Handler<"GET /imports/{id}/preview"> = async (actor, { id }) =>
  (await loadSample(actor, id)) ?? new Response(null, { status: 204 });

export const getSampleImage: Handler<"GET /imports/{id}/images/{hash}"> = async (actor, { id, hash }) => {
  const image = (await loadSample(actor, id))?.images.find((each) => each.hash === hash);
  const bytes = image && (await runtime().blobs.get(stagedKey(id, image.hash)));
  if (!bytes) throw notFound("image");
  return new Response(new Uint8Array(bytes), {
    headers: {
      "content-type": image.mime,
      "cache-control": "private, max-age=3600",
      "content-security-policy": "default-src 'none'; sandbox",
    },
  });
};
