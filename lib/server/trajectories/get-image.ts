import sharp from "sharp";
import type { Actor } from "../auth/actor";
import { imageKey } from "../blobs/store";
import { db } from "../db/client";
import type { Input } from "../http/handler";
import { notFound } from "../http/problem";
import { runtime } from "../runtime/current";
import { requireRunAccess } from "../visibility/run-access";

async function thumbnail(hash: string, width: number): Promise<Buffer | null> {
  const { blobs, config, log } = runtime();
  const key = `${imageKey(hash)}.${width}.webp`;
  const kept = await blobs.get(key);
  const original = kept ? null : await blobs.get(imageKey(hash));
  if (!original) return kept;
  const made = await sharp(original, { limitInputPixels: config.limits.imagePixels, failOn: "none" })
    .resize({ width, height: width, fit: "inside", withoutEnlargement: true })
    .webp({ quality: 70, effort: 1 })
    .toBuffer();
  // It can be made again, so a full disk is no reason not to show it.
  await blobs.put(key, made).catch((err: unknown) => log.warn({ err }, "a thumbnail was not kept"));
  return made;
}

export async function getImage(
  actor: Actor,
  { id, hash, width }: Input<"GET /tasks/{id}/images/{hash}">,
): Promise<Response> {
  const { trajectoryId } = await requireRunAccess(db(), actor, id);
  return sendImage(trajectoryId, hash, width);
}

/** One of the run's own images. Those of its branches say what forks found, so they go out only `withBranches`. */
export async function sendImage(
  trajectoryId: string,
  hash: string,
  width?: string,
  withBranches = false,
): Promise<Response> {
  const image = await db().trajectoryImage.findUnique({
    where: {
      trajectoryId_hash: { trajectoryId, hash },
      ...(!withBranches && { signalIds: { isEmpty: true } }),
    },
  });
  const bytes =
    image && (await (width ? thumbnail(hash, Number(width)) : runtime().blobs.get(imageKey(hash))));
  if (!bytes) throw notFound("image");
  return new Response(new Uint8Array(bytes), {
    headers: {
      "content-type": width ? "image/webp" : image.mime,
      "content-length": String(bytes.length),
      // The address holds the content's hash. Private keeps it out of shared caches.
      "cache-control": "private, max-age=86400, immutable",
      "content-security-policy": "default-src 'none'; sandbox",
    },
  });
}
