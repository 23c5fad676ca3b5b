import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { downloadZip } from "client-zip";
import { signIn } from "../e2e/support/test";
import { findChromium } from "../scripts/chromium.mjs";
import { importFile, makeProject } from "../tests/support/project";
import { screenshot } from "../tests/support/runs";
import { startServer } from "../tests/support/server-process";
import { quantile } from "./quantile";
import { screen, screenRun } from "./screens";

const FRAME = 1000 / 60;
const SCREENS = 64;
const SUBMITS = 20;
const HEAP_TASKS = 200;
/** The least that a person spends on a task before submitting it. */
const READING_MS = 2500;

async function openProject({ server, browser }, images, runs) {
  const project = await makeProject(server.admin, { team: ["annotator"] });
  const files = [
    ...images.map((input, n) => ({ name: `${n}.png`, input })),
    { name: "runs.jsonl", input: runs.map((run) => JSON.stringify(run)).join("\n") },
  ];
  await importFile(
    server.admin,
    project.slug,
    "runs.zip",
    new Uint8Array(await downloadZip(files).arrayBuffer()),
  );
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
  await context.addInitScript({ path: path.join(import.meta.dirname, "paint-timer.js") });
  await signIn(context, project.annotator, server.url);
  const page = await context.newPage();
  await page.goto(`${server.url}/work/${project.slug}/annotator`);
  await page.getByTestId("screenshot").waitFor();
  return page;
}

async function timeKey(page, key, step, run) {
  await page.evaluate(([index, goal]) => window.timeNextKey(index, goal), [step, run.goal.text]);
  await page.keyboard.press(key);
  return page.evaluate(() => window.keyTime);
}

const saved = (page) => page.locator('[data-testid="save-status"][data-state="saved"]').waitFor();

function* inFrames(name, times) {
  yield {
    name: `${name}, median`,
    value: quantile(times, 0.5),
    unit: "ms",
    atMost: Number((2 * FRAME).toFixed(1)),
  };
  yield {
    name: `${name}, p95`,
    value: quantile(times, 0.95),
    unit: "ms",
    atMost: Number((3 * FRAME).toFixed(1)),
  };
}

async function* latency(setting, images, stepCount) {
  const runs = Array.from({ length: SUBMITS + 1 }, (_, n) =>
    screenRun(`run ${n}`, stepCount, SCREENS, n * 21),
  );
  const page = await openProject(setting, images, runs);
  const [keys, submits] = [[], []];
  for (const [n, run] of runs.slice(0, SUBMITS).entries()) {
    await sleep(READING_MS);
    // The first three runs cover every screen once, so no timed image comes from an earlier visit.
    if (n < 3) for (let step = 1; step < 20; step++) keys.push(await timeKey(page, "1", step, run));
    await page.keyboard.press("c");
    await page.keyboard.press("1");
    await saved(page);
    await sleep(300);
    submits.push(await timeKey(page, "Enter", 0, runs[n + 1]));
  }
  console.error(`Keys: ${keys.map(Math.round).join(" ")}\nSubmits: ${submits.map(Math.round).join(" ")}`);
  yield* inFrames(`Key to next step, ${stepCount} steps`, keys);
  yield* inFrames(`Submit to next task, ${stepCount} steps`, submits);
  await page.context().close();
}

async function* weight(setting) {
  const small = await Promise.all(
    Array.from({ length: SCREENS }, async (_, n) =>
      Buffer.from((await screenshot(n)).split(",")[1], "base64"),
    ),
  );
  const runs = Array.from({ length: HEAP_TASKS + 21 }, (_, n) => screenRun(`run ${n}`, 20, SCREENS, n));
  const page = await openProject(setting, small, runs);

  await sleep(READING_MS);
  const scripts = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const bodies = [...new Set(scripts)]
    .filter((url) => url.endsWith(".js"))
    .map(async (url) => (await fetch(url)).arrayBuffer());
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  yield { name: "First-load JavaScript, gzipped", value: bytes / 1000, unit: "KB", atMost: 250 };

  const devtools = await page.context().newCDPSession(page);
  const heaps = [];
  for (const [n, run] of runs.entries()) {
    // Locators would keep handles to old elements, and so leak by themselves.
    await page.waitForFunction((goal) => document.body.textContent.includes(goal), run.goal.text);
    if (n === 20 || n === 20 + HEAP_TASKS) {
      await sleep(1000);
      await devtools.send("HeapProfiler.collectGarbage");
      heaps.push((await devtools.send("Runtime.getHeapUsage")).usedSize / 1e6);
    }
    for (const key of ["c", "1", "Enter"]) await page.keyboard.press(key);
  }
  yield { name: "Heap after 20 tasks", value: heaps[0], unit: "MB" };
  yield { name: `Heap growth over ${HEAP_TASKS} more`, value: heaps[1] - heaps[0], unit: "MB", atMost: 2 };
  await page.context().close();
}

export async function* workspace() {
  const server = await startServer();
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const images = await Promise.all(Array.from({ length: SCREENS }, (_, n) => screen(n)));
    for (const stepCount of [20, 2000]) yield* latency({ server, browser }, images, stepCount);
    yield* weight({ server, browser });
  } finally {
    await browser.close();
    await server.stop();
  }
}
