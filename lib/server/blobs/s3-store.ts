import { writeFile } from "node:fs/promises";
import path from "node:path";
import {
  CopyObjectCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  paginateListObjectsV2,
  PutObjectCommand,
} from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { chunksOf } from "@/lib/domain/chunks";
import { ensureBucket, failedWith, s3Client } from "./s3-client";
import type { S3Settings } from "./settings";
import { BlobGone, type BlobStore, type StoredBlob } from "./store";
import { StoreUnavailable } from "./unavailable";
import { openWorkspace } from "./workspace";

/** S3 takes 10,000 parts, so a blob can be 80 GB. */
const PART_BYTES = 8 << 20;
/** The most that S3 deletes in one request. */
const DELETE_AT_ONCE = 1000;

/** The data folder holds only the blobs that are lent as files. */
export async function s3Store(settings: S3Settings, dataDir: string): Promise<BlobStore> {
  const { bucket: Bucket, prefix } = settings;
  const client = s3Client(settings);
  await ensureBucket(client, settings);
  const at = (key: string): { Bucket: string; Key: string } => ({ Bucket, Key: prefix + key });
  const under = (folder: string): string => prefix + folder.replace(/\/?$/, "/");

  /** `total` is the size of the whole blob. */
  async function fetchPart(key: string, Range?: string): Promise<{ part: Buffer; total: number } | null> {
    try {
      const { Body, ContentRange } = await client.send(new GetObjectCommand({ ...at(key), Range }));
      const bytes = await Body!
        .transformToByteArray()
        .catch((error: unknown) => Promise.reject(new StoreUnavailable(error)));
      const part = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      return { part, total: Number(ContentRange?.split("/")[1] ?? part.length) };
    } catch (error) {
      if (failedWith(error, "NoSuchKey")) return null;
      if (failedWith(error, "InvalidRange")) return { part: Buffer.alloc(0), total: 0 };
      throw error;
    }
  }

  // A HEAD gives the same 404 for a missing bucket as for a missing key.
  const sizeOf = async (key: string): Promise<number | null> =>
    (await fetchPart(key, "bytes=0-0"))?.total ?? null;
  const has: BlobStore["has"] = async (key) => (await sizeOf(key)) !== null;

  /** A request for each part, so that a slow reader holds no connection open to time out. */
  async function* read(key: string, start: number, bytes: number): AsyncGenerator<Uint8Array> {
    for (let done = 0; done < bytes; done += PART_BYTES) {
      const wanted = Math.min(PART_BYTES, bytes - done);
      const found = await fetchPart(key, `bytes=${start + done}-${start + done + wanted - 1}`);
      if (found?.part.length !== wanted) throw new BlobGone(key);
      yield found.part;
    }
  }

  async function* walk(folder: string): AsyncGenerator<StoredBlob> {
    for await (const page of paginateListObjectsV2({ client }, { Bucket, Prefix: under(folder) }))
      for (const { Key, Size } of page.Contents ?? [])
        if (!Key!.endsWith("/")) yield { key: Key!.slice(prefix.length), bytes: Size! };
  }

  const remove: BlobStore["remove"] = async (keys) => {
    for (const some of chunksOf([keys].flat(), DELETE_AT_ONCE)) {
      const Delete = { Objects: some.map((key) => ({ Key: prefix + key })), Quiet: true };
      const { Errors } = await client.send(new DeleteObjectsCommand({ Bucket, Delete }));
      const failure = Errors?.find(({ Code }) => Code !== "NoSuchKey");
      if (failure) throw new StoreUnavailable({ code: failure.Code });
    }
  };

  return {
    has,
    read,
    walk,
    remove,
    async put(key, Body) {
      if (Buffer.isBuffer(Body)) await client.send(new PutObjectCommand({ ...at(key), Body }));
      else
        await new Upload({ client, params: { ...at(key), Body }, partSize: PART_BYTES, queueSize: 3 }).done();
    },
    get: async (key) => (await fetchPart(key))?.part ?? null,
    async withFile(key, work) {
      const bytes = await sizeOf(key);
      if (bytes === null) throw new BlobGone(key);
      const { folder, close } = await openWorkspace(dataDir);
      try {
        const file = path.join(folder, "blob");
        await writeFile(file, read(key, 0, bytes));
        return await work(file);
      } finally {
        await close();
      }
    },
    async copy(from, to) {
      if (await has(to)) return true;
      try {
        await client.send(
          new CopyObjectCommand({ ...at(to), CopySource: encodeURI(`${Bucket}/${prefix}${from}`) }),
        );
        return true;
      } catch (error) {
        // Stores differ in what they call a source that is missing.
        if (failedWith(error, "NoSuchKey", "InvalidArgument") && !(await has(from))) return false;
        throw error;
      }
    },
    async list(folder) {
      const [Prefix, names] = [under(folder), new Set<string>()];
      for await (const page of paginateListObjectsV2({ client }, { Bucket, Prefix, Delimiter: "/" })) {
        for (const { Key } of page.Contents ?? []) names.add(Key!.slice(Prefix.length));
        for (const each of page.CommonPrefixes ?? []) names.add(each.Prefix!.slice(Prefix.length, -1));
      }
      return [...names].filter(Boolean);
    },
    async removeFolder(folder) {
      const keys: string[] = [];
      for await (const { key } of walk(folder))
        if (keys.push(key) === DELETE_AT_ONCE) await remove(keys.splice(0));
      await remove(keys);
    },
  };
}
