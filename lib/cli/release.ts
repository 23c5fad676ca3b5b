import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Command, InvalidArgumentError } from "commander";
import { api, codeOf } from "@/lib/client/api";
import { download } from "@/lib/client/transfer";
import type { ReleaseView } from "@/lib/contracts/releases";
import { DEFAULT_SHARES, emptySplits, type Shares } from "@/lib/domain/releases/splits";
import { sumOf } from "@/lib/domain/sums";
import { count } from "@/lib/domain/wording";
import { connected, type Connection, type ConnectionOptions, withConnectionOptions } from "./connection";
import { filterOption } from "./filter-option";
import { save } from "./save";
import { clearProgress, say, showProgress } from "./terminal";

interface Options extends ConnectionOptions {
  shares?: Shares;
  filter?: Record<string, string>;
  names?: boolean;
  json?: boolean;
  file?: string;
  out?: string;
}

const POLL_MS = 300;

function readShares(text: string): Shares {
  const [train = NaN, validation = NaN, test = NaN] = /^\d+,\d+,\d+$/.test(text)
    ? text.split(",").map(Number)
    : [];
  if (train + validation + test === 100) return { train, validation, test };
  throw new InvalidArgumentError("Give three whole numbers that add up to 100, such as 80,10,10.");
}

const sizesOf = ({ sizes }: ReleaseView["contents"]): string =>
  sizes.map(({ split, tasks }) => `${split} ${tasks}`).join(", ");

async function create(server: Connection, name: string, options: Options): Promise<void> {
  const { project: slug, shares = DEFAULT_SHARES, filter, names } = options;
  let release = await api("POST /projects/{slug}/releases", { slug, name, shares, filter, names }, server);
  const tasks = sumOf(release.contents.sizes, (size) => size.tasks);
  say(`Froze ${count(tasks, "task")}. The server writes the files even if this command ends.`);
  for (const split of emptySplits(release.contents.sizes, shares))
    say(`No goal fell in the ${split} split, so the release leaves it out.`);
  while (release.status === "building") {
    showProgress("Writing", release.progress);
    await setTimeout(POLL_MS);
    release = await api("GET /releases/{id}", { id: release.id }, server);
  }
  clearProgress();
  if (release.error) throw new Error(release.error);
  console.log(
    options.json ? JSON.stringify(release) : `${release.name} is ready: ${sizesOf(release.contents)}.`,
  );
}

async function list(server: Connection, { project: slug, json }: Options): Promise<void> {
  const { releases } = await api("GET /projects/{slug}/releases", { slug }, server);
  if (json) return console.log(JSON.stringify(releases));
  if (releases.length === 0) say("This project has no releases.");
  for (const { name, status, createdAt, contents, archive } of releases) {
    const sizes = contents ? sizesOf(contents) : "withheld";
    console.log([name, status, createdAt.slice(0, 10), sizes, archive?.sha256 ?? ""].join("\t"));
  }
}

async function* checked(body: AsyncIterable<Uint8Array>, sha256?: string): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  for await (const chunk of body) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest("hex") !== sha256) throw new Error("The download does not match its checksum.");
}

async function fetchRelease(
  server: Connection,
  name: string,
  { project: slug, file, out }: Options,
): Promise<void> {
  const { releases } = await api("GET /projects/{slug}/releases", { slug }, server);
  const id = releases.find((each) => each.name === name)?.id;
  if (!id) throw new Error(`There is no release named "${name}". \`goldstep release list\` names them.`);
  const { archive, files } = await api("GET /releases/{id}", { id }, server);
  const target = out ?? (file ?? archive?.path ?? "release.zip").replace(/.*[\\/]/, "");
  if (!existsSync(dirname(target))) throw new Error(`There is no folder ${dirname(target)}.`);
  if (existsSync(target) && !statSync(target).isFile()) throw new Error(`${target} is not a file.`);

  const response = await download("GET /releases/{id}/download", { id, file }, server).catch(
    (error: Error) => {
      throw codeOf(error) === "not-found" ? new Error(`The release has no file ${file}.`) : error;
    },
  );
  // An image is named by its checksum.
  const listed = file === undefined ? archive : files.find(({ path }) => path === file);
  const sha256 = listed?.sha256 ?? /[0-9a-f]{64}/.exec(file ?? "")?.[0];
  await save(checked(response.body, sha256), target);
  say(`Wrote ${target}, which matches its checksum.`);
}

const subcommand = (name: string, description: string): Command =>
  withConnectionOptions(new Command(name)).description(description);

export const releaseCommand: Command = new Command("release")
  .description("freeze, list and download named gold sets")
  .addCommand(
    subcommand("create", "freeze the gold as a release, and wait for its files")
      .argument("<name>", "the release's name, such as v1")
      .option("--shares <train,validation,test>", "percentages of the goals (default: 80,10,10)", readShares)
      .addOption(filterOption())
      .option("--names", "give people's names in place of pseudonyms")
      .option("--json", "print the release as JSON")
      .action((name: string, options: Options) =>
        connected(options, (server) => create(server, name, options)),
      ),
  )
  .addCommand(
    subcommand("list", "print each release's name, state, date, splits and checksum")
      .option("--json", "print them as JSON")
      .action((options: Options) => connected(options, (server) => list(server, options))),
  )
  .addCommand(
    subcommand("download", "save a release's zip, and check it against its checksum")
      .argument("<name>", "the release's name")
      .option("--file <path>", "one of its files, such as data/train.parquet")
      .option("--out <path>", "where to save it (default: its own name, in this folder)")
      .action((name: string, options: Options) =>
        connected(options, (server) => fetchRelease(server, name, options)),
      ),
  );
