import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import pg from "pg";

const DEBIAN = "/usr/lib/postgresql";

/** The folder of `initdb`: on the PATH, or else that of Debian's newest version. */
function findBinaries() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...process.env.PATH.split(path.delimiter),
    ...versions.map((each) => path.join(DEBIAN, each, "bin")),
  ];
  const found = folders.find((folder) => existsSync(path.join(folder, "initdb")));
  if (!found)
    throw new Error("PostgreSQL is not installed. Install it, or name a server in TEST_DATABASE_URL.");
  return found;
}

/** PostgreSQL refuses to run as root. */
function run(...command) {
  const [file, ...args] =
    process.getuid?.() === 0 ? ["runuser", "-u", "postgres", "--", ...command] : command;
  return execFileSync(file, args, { cwd: "/", encoding: "utf8" }).trim();
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as { port: number };
  await new Promise((closed) => listener.close(closed));
  return port;
}

async function newDatabase(serverUrl) {
  async function onServer(statement) {
    const client = new pg.Client(serverUrl);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }
  const name = `goldstep_test_${randomUUID().replaceAll("-", "")}`;
  await onServer(`CREATE DATABASE ${name}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    stop: () => onServer(`DROP DATABASE ${name} WITH (FORCE)`),
  };
}

/**
 * An empty PostgreSQL database, which `stop` removes: on the server that TEST_DATABASE_URL names,
 * or else on one that is started for it with the default settings.
 */
export async function startPostgres(serverUrl = process.env.TEST_DATABASE_URL) {
  if (serverUrl) return newDatabase(serverUrl);
  const [binaries, port] = [findBinaries(), await freePort()];
  const folder = run("mktemp", "-d", path.join(tmpdir(), "goldstep-postgres.XXXXXX"));
  const control = (...args) => run(path.join(binaries, "pg_ctl"), "-D", folder, ...args);
  run(
    path.join(binaries, "initdb"),
    "-D",
    folder,
    "-U",
    "goldstep",
    "-A",
    "trust",
    "-E",
    "UTF8",
    "--locale",
    "C.UTF-8",
  );
  control("-l", path.join(folder, "log"), "-w", "-o", `-p ${port} -k ${folder} -h 127.0.0.1`, "start");
  return {
    url: `postgresql://goldstep@127.0.0.1:${port}/postgres`,
    async stop() {
      control("-m", "immediate", "stop");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
