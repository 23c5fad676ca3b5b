// Brings a checkout up to date, and redoes only what has changed. It runs before anything is
// installed, so it uses Node alone. Progress goes to standard error, which keeps a command's output clean.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { findChromium } from "./chromium.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const at = (/** @type {string} */ file) => path.join(root, file);

/** What a tool prints is shown only if it fails. @param {string} command @param {string[]} args @param {Record<string, string>} [settings] */
function run(command, args, settings = {}) {
  const quiet = { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", PRISMA_HIDE_UPDATE_MESSAGE: "1" };
  const env = { ...process.env, ...quiet, ...settings };
  const shell = process.platform === "win32" && command !== process.execPath;
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    cwd: root,
    env,
    shell,
    maxBuffer: Infinity,
  });
  if (status === 0) return;
  console.error(error?.message ?? `${stdout}${stderr}`);
  console.error(`Set-up failed at: ${path.basename(command)} ${args.join(" ")}`);
  process.exit(1);
}

/** @param {string[]} inputs */
function fingerprint(inputs) {
  const hash = createHash("sha256");
  for (const input of inputs.filter((each) => existsSync(at(each)))) {
    const inside = statSync(at(input)).isFile()
      ? [""]
      : readdirSync(at(input), { recursive: true }).map(String);
    for (const file of inside.map((name) => path.join(input, name)).sort()) {
      if (!/\.test\.tsx?$|generated/.test(file) && statSync(at(file)).isFile())
        hash.update(file).update(readFileSync(at(file)));
    }
  }
  return hash.digest("hex");
}

/** @param {{ title: string, inputs: string[], output: string }} step @param {() => unknown} make */
async function ifStale({ title, inputs, output }, make) {
  const stamp = at(path.join(output, ".built-from"));
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  console.error(`${title}…`);
  await make();
  mkdirSync(at(output), { recursive: true });
  writeFileSync(stamp, current);
}

async function buildCommandLine() {
  const { build } = await import("esbuild");
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["lib/cli/main.ts"],
    outdir: "dist",
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    packages: "external",
    logLevel: "error",
    metafile: true,
  });
  writeFileSync(at("dist/built.json"), JSON.stringify(metafile.outputs));
}

async function buildClient() {
  const { build } = await import("esbuild");
  const entry = { entryPoints: ["lib/sdk/index.ts"], outfile: "dist/client.js" };
  await build({ ...entry, absWorkingDir: root, bundle: true, format: "esm", logLevel: "error" });
  run(process.execPath, ["--import", "tsx", "scripts/client-types.ts"]);
}

function buildWeb() {
  run(process.execPath, ["node_modules/next/dist/bin/next", "build"], { NODE_ENV: "production" });
  // Next notes the folder that it built in. A server is told its own, and a package should not carry this one.
  const here = JSON.stringify(path.resolve(root)).slice(0, -1);
  for (const file of [".next/required-server-files.json", ".next/required-server-files.js"].map(at))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(here, '".'));
}

/** A running server may still load a chunk of an earlier build, so those are removed only for a package. */
function removeOldChunks() {
  const built = JSON.parse(readFileSync(at("dist/built.json"), "utf8"));
  for (const name of readdirSync(at("dist")))
    if (/-\w{8}\.js$/.test(name) && !built[`dist/${name}`]) rmSync(at(`dist/${name}`));
}

function installPackages() {
  // As `prepare` of an install, this finds the packages just put there, unless dev ones were left out.
  const installing =
    process.env.npm_lifecycle_event === "prepare" && /^(install|ci)$/.test(process.env.npm_command ?? "");
  if (installing && existsSync(at("node_modules/esbuild"))) return;
  const flags = ["--no-save", "--include=dev", "--ignore-scripts", "--loglevel=error"];
  // The last two undo what an npm that runs this passes down.
  run("npm", ["install", ...flags, "--global=false", "--dry-run=false"]);
}

function installBrowser() {
  if (findChromium()) return;
  console.error("Making sure that there is a browser for the tests…");
  run(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"]);
}

/** The command line is always built. @param {{ web?: boolean, browser?: boolean, pack?: boolean }} extras */
export async function setUp({ web, browser, pack }) {
  const lock = "package-lock.json";
  await ifStale(
    { title: "Installing packages, which can take a few minutes", inputs: [lock], output: "node_modules" },
    installPackages,
  );
  await ifStale(
    {
      title: "Generating the database client",
      inputs: [lock, "prisma/schema.prisma", "prisma/models"],
      output: "lib/server/db/generated",
    },
    // Generating never calls the schema engine; naming any program keeps Prisma from downloading one.
    () =>
      run(process.execPath, ["node_modules/prisma/build/index.js", "generate", "--schema", "prisma"], {
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      }),
  );
  await ifStale(
    { title: "Building the command line", inputs: [lock, "package.json", "lib"], output: "dist" },
    buildCommandLine,
  );
  if (pack) {
    const inputs = [lock, "lib/sdk", "lib/client", "lib/contracts", "lib/domain", "scripts/client-types.ts"];
    await ifStale({ title: "Building the typed client", inputs, output: "dist/.client" }, buildClient);
    removeOldChunks();
  }
  if (web || pack) {
    const inputs = [
      lock,
      "next.config.mjs",
      "app",
      "components",
      "lib/client",
      "lib/contracts/contract.ts",
      "lib/domain",
    ];
    await ifStale(
      { title: "Building the web app, which takes about a minute", inputs, output: ".next" },
      buildWeb,
    );
  }
  if (browser) installBrowser();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const asked = (/** @type {string} */ name) => process.argv.includes(name);
  await setUp({ web: asked("web"), browser: asked("browser"), pack: asked("package") });
}
