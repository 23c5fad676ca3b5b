import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { Command } from "commander";
import { api } from "@/lib/client/api";
import { count } from "@/lib/domain/wording";
import type { Holder } from "@/lib/server/backups/source";
import { configOf, dataOption, onTheData } from "./data";
import { type Connection, findServer, isNetworkError } from "./connection";
import { say } from "./terminal";

/** Only ever the server that left its address and token in this data folder. */
async function localServer(data: string): Promise<Connection> {
  const url = await readFile(path.join(data, "url"), "utf8").catch(() => "");
  if (!url.trim()) throw new Error(`A Goldstep is using ${data} but is not serving yet. Try again.`);
  return findServer({ url: url.trim(), data });
}

function holderOf(dataDir: string): Holder {
  function explain(error: unknown): never {
    if (!isNetworkError(error)) throw error;
    throw new Error(
      `A Goldstep is using ${dataDir} but does not answer (${error.cause.message}). Try again.`,
    );
  }
  return {
    copy: async () => (await api("POST /backups/copies", {}, await localServer(dataDir)).catch(explain)).name,
    async record(backup) {
      await api("POST /backups", backup, await localServer(dataDir)).catch(explain);
    },
  };
}

function fileFor(out: string): string {
  const found = statSync(out, { throwIfNoEntry: false });
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  if (found?.isDirectory()) return path.join(out, `goldstep-${time}.tar`);
  if (found && !found.isFile()) throw new Error(`${out} is not a file or a folder.`);
  const folder = /[/\\]$/.test(out) ? out : path.dirname(out);
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}.`);
  return out;
}

async function backup({ out, data }: { out: string; data: string }): Promise<void> {
  const [file, config] = [fileFor(out), await configOf(data)];
  const { takeBackup } = await import("@/lib/server/backups/take-backup");
  const { databaseName } = await import("@/lib/server/backups/direct");
  const amount = ({ rows, files }: { rows: number; files: number }): string =>
    `${count(rows, "row")} and ${count(files, "file")}`;

  say(`Backing up ${databaseName(config)}…`);
  let saidAt = Date.now();
  const taken = await takeBackup(config, file, holderOf(config.dataDir), (tally) => {
    if (Date.now() - saidAt < 10_000) return;
    saidAt = Date.now();
    say(`${amount(tally)} so far…`);
  });
  say(`Wrote ${amount(taken)} as of ${taken.takenAt} (${(taken.bytes / 1e6).toFixed(1)} MB).`);
  say("It holds everyone's labels and this instance's secrets. Keep it private, and on another machine.");
  if (taken.unrecorded) say(`The backup is whole, but the event log does not have it: ${taken.unrecorded}`);
  if (taken.missing.length > 0) {
    say(
      `The store has lost ${count(taken.missing.length, "file")}, such as ${taken.missing[0]}. The rest is whole.`,
    );
    process.exitCode = 2;
  }
  console.log(file);
}

export const backupCommand = new Command("backup")
  .description("write the database, images and releases to one file, with or without a running server")
  .option("--out <path>", "the file to write, or a folder to write a dated one in", ".")
  .addOption(dataOption())
  .action(onTheData(backup));
