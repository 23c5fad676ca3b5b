import { db } from "../db/client";
import { runtime } from "../runtime/current";
import { removeUpload } from "./upload";

const PREVIEW_LIFE_MS = 24 * 60 * 60 * 1000;

/** Discards previews that were left for a day, and removes the files of imports that have ended. */
export async function tidyImports(): Promise<void> {
  await db().import.updateMany({
    where: { status: "previewed", heartbeatAt: { lt: new Date(Date.now() - PREVIEW_LIFE_MS) } },
    data: { status: "discarded", finishedAt: new Date(), preview: null },
  });
  const { blobs } = runtime();
  const withFiles = [...(await blobs.list("uploads")), ...(await blobs.list("scratch"))];
  const ended = await db().import.findMany({
    where: { OR: [{ status: "discarded" }, { id: { in: withFiles }, finishedAt: { not: null } }] },
    select: { id: true },
  });
  for (const { id } of ended) {
    await removeUpload(id);
    await db().import.deleteMany({ where: { id, status: "discarded" } });
  }
}
