import { chunksOf } from "@/lib/domain/chunks";
import type { LoadedImage } from "@/lib/formats/run/load-image";
import { type Db, db, transaction } from "../db/client";
import type { Fork } from "../db/generated/client";
import { dropUnusedImages, putImages } from "../imports/images";
import { giveWay } from "../jobs/give-way";

// A branch's images are rows of its run's, so backups, an import's undo and a project's purge take them as they do the rest.

const RUNS_AT_ONCE = 20;

export async function keepBranchImages(
  tx: Db,
  { signalId, trajectoryId }: Pick<Fork, "signalId" | "trajectoryId">,
  images: LoadedImage[],
): Promise<void> {
  if (images.length === 0) return;
  const rows = JSON.stringify(images.map(({ bytes, ...facts }) => facts));
  await tx.$executeRaw`
    INSERT INTO "TrajectoryImage" AS kept ("trajectoryId", "signalIds", hash, mime, width, height)
    SELECT ${trajectoryId}, ARRAY[${signalId}], g.* FROM json_to_recordset(${rows}::text::json) g(hash text, mime text, width int, height int)
    ON CONFLICT ("trajectoryId", hash) DO UPDATE SET "signalIds" = kept."signalIds" || excluded."signalIds"
      WHERE kept."signalIds" <> '{}' AND NOT kept."signalIds" @> excluded."signalIds"`;
  await putImages(tx, images);
}

/** Before a signal is deleted: ends its jobs, and removes the images that only its branches show. */
export async function releaseForks(signalId: string): Promise<void> {
  const where = { signalId };
  await db().forkJob.updateMany({ where, data: { status: "cancelled", holder: null } });
  const runs = (await db().signalRecord.findMany({ where, select: { trajectoryId: true } })).map(
    (each) => each.trajectoryId,
  );
  for (const some of chunksOf(runs, RUNS_AT_ONCE)) {
    await transaction(async (tx) => {
      const gone = await tx.$queryRaw<{ hash: string }[]>`
        DELETE FROM "TrajectoryImage" WHERE "trajectoryId" = ANY(${some}::text[]) AND "signalIds" = ARRAY[${signalId}] RETURNING hash`;
      await tx.$executeRaw`
        UPDATE "TrajectoryImage" SET "signalIds" = array_remove("signalIds", ${signalId})
        WHERE "trajectoryId" = ANY(${some}::text[]) AND ${signalId} = ANY("signalIds") AND cardinality("signalIds") > 1`;
      await dropUnusedImages(
        tx,
        gone.map(({ hash }) => hash),
      );
    });
    await giveWay();
  }
}
