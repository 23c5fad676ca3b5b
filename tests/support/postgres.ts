import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import pg from "pg";

const DEBIAN = "/usr/lib/postgresql";

/** The folder of `initdb`: on the PATH, or else that of Debian's newest version. */
function findBinaries() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...process.env.PATH.split(path.delimiter),
    ...versions.map((each) => path.join(DEBIAN, each, "bin")),
  ];
  return folders.find((folder) => existsSync(path.join(folder, "initdb")));
}

export const binaries = findBinaries();

/** Whether a test can start a server of its own. */
export const hasPostgres = binaries !== undefined;

/** PostgreSQL refuses to run as root. */
async function run(...command) {
  const [file, ...args] =
    process.getuid?.() === 0 ? ["runuser", "-u", "postgres", "--", ...command] : command;
  return (await promisify(execFile)(file, args, { cwd: "/" })).stdout.trim();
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

/** A server for this test alone, with the default settings, which the test may crash. */
export async function startOwnPostgres() {
  if (!hasPostgres) throw new Error("PostgreSQL is not installed.");
  const port = await freePort();
  const folder = await run("mktemp", "-d", path.join(tmpdir(), "goldstep-postgres.XXXXXX"));
  const control = (...args) => run(path.join(binaries, "pg_ctl"), "-D", folder, ...args);
  const pidFile = path.join(folder, "postmaster.pid");
  const cluster = ["-U", "goldstep", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync"];
  await run(path.join(binaries, "initdb"), "-D", folder, ...cluster);

  const start = () =>
    control("-l", path.join(folder, "log"), "-w", "-o", `-p ${port} -k ${folder} -h 127.0.0.1`, "start");
  /** `immediate` is a crash, after which PostgreSQL recovers from its log. `fast` is an orderly stop. */
  const kill = async (mode = "immediate") => existsSync(pidFile) && control("-m", mode, "stop");
  // It would outlive a run that is interrupted. SIGQUIT is how `immediate` is asked for.
  const abandon = () =>
    existsSync(pidFile) && process.kill(parseInt(readFileSync(pidFile, "utf8")), "SIGQUIT");
  process.on("exit", abandon);
  await start();
  return {
    url: `postgresql://goldstep@127.0.0.1:${port}/postgres`,
    port,
    kill,
    /** Starts it again on the same data and port, after a crash if it is running. */
    restart: () => kill().then(start),
    async stop() {
      await kill();
      process.off("exit", abandon);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/**
 * An empty PostgreSQL database, which `stop` removes: on the server that TEST_DATABASE_URL names,
 * or else on one that is started for it.
 */
export const startPostgres = (serverUrl = process.env.TEST_DATABASE_URL) =>
  serverUrl ? newDatabase(serverUrl) : startOwnPostgres();
