import { isUtf8 } from "node:buffer";
import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import yauzl from "yauzl";
import { LimitError } from "@/lib/domain/limits";
import { causeOf, FormatError } from "../errors";
import type { Expansion } from "./expansion";
import type { Entry, Source } from "./source";
import { unzstd } from "./zstd";

export interface ZipSource extends Source {
  /** Names of entries that point out of the zip. They are not listed. */
  escaping: string[];
  close(): Promise<void>;
}

const MAX_FOLDER_DEPTH = 100;
const ZSTANDARD = 93;

// macOS writes UTF-8 names without the flag that says so.
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  const flags = isUtf8(fileNameRaw) ? 0x800 : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

const isLink = (entry: yauzl.Entry): boolean =>
  ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;

async function index(zip: yauzl.ZipFile, expansion: Expansion): Promise<ZipSource> {
  const files = new Map<string, yauzl.Entry>();
  const folders = new Map<string, Map<string, Entry>>();
  const escaping: string[] = [];
  let bytes = 0;

  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (name.endsWith("/")) continue;
    if (yauzl.validateFileName(name) !== null) {
      escaping.push(name);
      continue;
    }
    const parts = name.split("/").filter((part) => part !== "" && part !== ".");
    if (parts.length > MAX_FOLDER_DEPTH) throw new Error(`its folders nest over ${MAX_FOLDER_DEPTH} deep`);
    parts.forEach((part, depth) => {
      const folder = parts.slice(0, depth).join("/");
      const kind = depth < parts.length - 1 ? "folder" : isLink(entry) ? "other" : "file";
      folders.set(folder, (folders.get(folder) ?? new Map<string, Entry>()).set(part, { name: part, kind }));
    });
    files.set(parts.join("/"), entry);
    bytes += entry.uncompressedSize;
  }
  // An entry that outgrows its declared size fails, so the sum can be trusted.
  expansion.add(bytes);

  const entryAt = (path: string): yauzl.Entry => {
    const entry = files.get(path);
    if (!entry) throw new FormatError(`The zip holds no ${path}.`);
    return entry;
  };
  return {
    escaping,
    list: async (folder) => [...(folders.get(folder)?.values() ?? [])],
    size: async (path) => entryAt(path).uncompressedSize,
    open: async (path) => {
      const entry = entryAt(path);
      if (entry.isEncrypted()) throw new FormatError("The zip needs a password. Pack it again without one.");
      if (entry.compressionMethod !== ZSTANDARD) return zip.openReadStreamPromise(entry);
      const packed = await zip.openReadStreamPromise(entry, { decodeFileData: false });
      return Readable.from(unzstd(packed, entry), { objectMode: false });
    },
    close: async () => zip.close(),
  };
}

async function openOnDisk(path: string, expansion: Expansion): Promise<ZipSource> {
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { lazyEntries: true, autoClose: false, decodeStrings: false });
    return await index(zip, expansion);
  } catch (error) {
    zip?.close();
    throw error instanceof LimitError ? error : new FormatError(`Not a readable zip: ${causeOf(error)}`);
  }
}

/** Opens a zip that lies in another source. One inside a zip is copied out first, for random access. */
export async function openZip(parent: Source, path: string, expansion: Expansion): Promise<ZipSource> {
  if (parent.locate) return openOnDisk(parent.locate(path), expansion);
  const folder = await mkdtemp(join(tmpdir(), "goldstep-zip-"));
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  try {
    const copy = join(folder, "inner.zip");
    await pipeline(await parent.open(path), createWriteStream(copy));
    const zip = await openOnDisk(copy, expansion);
    return { ...zip, close: () => zip.close().then(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}
