import { createHash } from "node:crypto";
import { posix } from "node:path";
import { Readable } from "node:stream";
import type { ReleaseFile } from "@/lib/contracts/releases";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { GoldRun } from "@/lib/formats/exporters/exporter";
import { exporters } from "@/lib/formats/exporters/registry";
import {
  CARD_PATH,
  imagePath,
  recordsPath,
  sumLine,
  SUMS_PATH,
  tablePath,
} from "@/lib/formats/release/layout";
import type { Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import type { Release } from "../db/generated/client";
import { type Bytes, encode, zipOf } from "../exports/download";
import { goldRuns } from "../exports/gold-runs";
import { ExportImages } from "../exports/images";
import { runtime } from "../runtime/current";
import { hashOf } from "../trajectories/stored";
import type { Member } from "./members";
import { type Files, frozenOf } from "./record";

export interface Contents {
  release: Release;
  /** With the settings that it had at the freeze. */
  project: Project;
  members: Member[];
  /** Those of the whole release, so that every split's table has the same columns. */
  rubrics: Rubric[];
  readme: string;
  /** Called for each run of each data file, and with the share of the images that are written. */
  onRun(): void;
  onImages(share: number): void;
}

interface Entry {
  name: string;
  input: Bytes | Buffer;
}

/** Writing shows labels to nobody. Blindness and exposure are dealt with at each download. */
const WRITER: Actor = { id: "", name: "", email: "", admin: false, system: true, roles: {}, demos: [] };

/** Passes the bytes on, and adds their size and checksum to `files` when they end. */
async function* measured(
  path: string,
  chunks: AsyncIterable<Uint8Array> | Buffer[],
  files: ReleaseFile[],
): Bytes {
  const hash = createHash("sha256");
  let bytes = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    bytes += chunk.length;
    yield chunk;
  }
  files.push({ path, bytes, sha256: hash.digest("hex") });
}

/** The images come last, so that any other file is found at once in a zip of any size. */
async function* entriesOf(contents: Contents, written: Omit<Files, "archive">): AsyncGenerator<Entry> {
  const { release, project, members, rubrics } = contents;
  const { sizes, names } = frozenOf(release);
  const entry = (name: string, chunks: Bytes | Buffer[]): Entry => ({
    name,
    input: measured(name, chunks, written.files),
  });

  const images = new ExportImages("paths");
  const imageSums = new Map<string, string>();
  async function image(reference: string): Promise<string> {
    const [hash, exported] = [hashOf(reference), await images.write(reference)];
    if (hash === null) return exported;
    const path = imagePath(posix.basename(exported));
    imageSums.set(path, hash);
    return path;
  }
  async function* runsOf(split: string): AsyncGenerator<GoldRun> {
    const revisionIds = members
      .filter((member) => member.split === split)
      .map(({ revisionId }) => revisionId);
    for await (const run of goldRuns(WRITER, project, revisionIds, { names })) {
      yield run;
      contents.onRun();
    }
  }
  function data(format: string, split: string): Bytes {
    const exporter = exporters.find(({ id }) => id === format);
    if (!exporter) throw new Error(`There is no exporter "${format}".`);
    return encode(exporter.write(runsOf(split), { deductions: project.settings, rubrics, image }));
  }

  yield entry(CARD_PATH, [Buffer.from(contents.readme)]);
  for (const { split } of sizes.filter(({ tasks }) => tasks > 0)) {
    yield entry(tablePath(split), data("parquet", split));
    yield entry(recordsPath(split), data("goldstep", split));
  }
  const lines = [
    ...written.files.map(({ path, sha256 }) => sumLine(sha256, path)),
    ...[...imageSums].map(([path, sha256]) => sumLine(sha256, path)),
  ];
  yield entry(SUMS_PATH, [Buffer.from(lines.join(""))]);

  for await (const { name: exported, input } of images.files()) {
    const name = imagePath(posix.basename(exported));
    if (createHash("sha256").update(input).digest("hex") !== imageSums.get(name))
      throw new Error(`The stored image ${name} does not match its checksum.`);
    yield { name, input };
    written.images.bytes += input.length;
    contents.onImages(++written.images.count / imageSums.size);
  }
}

/** Streams the release into the blob store as one zip, from which single files are served too. */
export async function writeArchive(key: string, contents: Contents): Promise<Files> {
  const written = { files: [], images: { count: 0, bytes: 0 } };
  const archives: ReleaseFile[] = [];
  const title = `${contents.project.slug}-${contents.release.name}`;
  const fileName = `${title.replace(/[^\p{L}\p{M}\p{N}._]+/gu, "-").replace(/[-.]+$/, "")}.zip`;
  const zip = zipOf(entriesOf(contents, written));
  await runtime().blobs.put(key, Readable.from(measured(fileName, zip, archives), { objectMode: false }));
  return { ...written, archive: archives[0]! };
}
