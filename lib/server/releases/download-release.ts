import { open } from "node:fs/promises";
import { posix } from "node:path";
import type { Readable } from "node:stream";
import yauzl from "yauzl";
import { db, transaction } from "../db/client";
import { type Bytes, toBody } from "../exports/download";
import type { Handler } from "../http/handler";
import { notFound } from "../http/problem";
import { runtime } from "../runtime/current";
import { readyRelease, showAll } from "./access";
import { archiveKey, filesOf, summaryOf } from "./record";

/** The size of a file in the zip, and where its bytes start: nothing in it is compressed. */
async function locate(zipFile: string, path: string): Promise<{ start: number; bytes: number }> {
  const zip = await yauzl.openPromise(zipFile, { lazyEntries: true, autoClose: false });
  try {
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName !== path) continue;
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      return { start: fileDataStart, bytes: entry.uncompressedSize };
    }
  } finally {
    zip.close();
  }
  throw notFound("file in this release");
}

/** Opens nothing until the client reads, so that an answer that is never read holds nothing. */
async function* read(key: string, start: number, bytes: number): Bytes {
  // An open file can still be read after the store has taken it back.
  const file = await runtime().blobs.withFile(key, (path) => open(path));
  yield* file.createReadStream({ start, end: start + bytes - 1, highWaterMark: 1 << 20 }) as Readable;
}

function attachment(name: string): string {
  const plain = name.replace(/[^\w.-]/g, "_");
  return `attachment; filename="${plain}"${plain === name ? "" : `; filename*=UTF-8''${encodeURIComponent(name)}`}`;
}

export const downloadRelease: Handler<"GET /releases/{id}/download"> = async (actor, { id, file }) => {
  const { blobs } = runtime();
  const release = await readyRelease(db(), actor, id);
  const key = archiveKey(id, summaryOf(release).attempts);
  if (!(await blobs.has(key))) throw new Error(`The release ${id} is gone from the blob store.`);
  const archive = filesOf(release).archive!;
  const { start, bytes } =
    file === undefined ? { start: 0, ...archive } : await blobs.withFile(key, (zip) => locate(zip, file));

  await transaction(async (tx) => {
    const members = await tx.releaseTask.findMany({ where: { releaseId: id }, select: { taskId: true } });
    await showAll(
      tx,
      actor,
      release.projectId,
      members.map(({ taskId }) => taskId),
    );
  });
  return new Response(toBody(read(key, start, bytes)), {
    headers: {
      "content-type": file === undefined ? "application/zip" : "application/octet-stream",
      "content-length": String(bytes),
      "content-disposition": attachment(posix.basename(file ?? archive.path)),
    },
  });
};
