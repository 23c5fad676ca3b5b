import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import pg from "pg";
import { signIn } from "../e2e/support/test";
import { findChromium } from "../scripts/chromium.mjs";
import { startPostgres } from "../tests/support/postgres";
import { makeProject } from "../tests/support/project";
import { startServer } from "../tests/support/server-process";
import { seedLabelled } from "./labelled-project";
import { Saver, watchMemory } from "./load";
import { quantile } from "./quantile";

const VISITS = 7;
/** "About a second." */
const USABLE_MS = 1200;

/** Runs in the page: the time of the first frame that holds both reports. */
function watchForReports() {
  (window as { usable?: Promise<number> } & Window).usable = new Promise((resolve) => {
    const timer = setInterval(() => {
      if (
        !document.querySelector('[aria-label="Confusion matrix"]') ||
        !document.querySelector('[aria-label="Queues"]')
      )
        return;
      clearInterval(timer);
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }, 10);
  });
}

async function seed(database, steps) {
  const server = await startServer({ env: { DATABASE_URL: database.url } });
  const project = await makeProject(server.admin, { team: ["lead"] });
  const { id } = await server.admin.get(`/projects/${project.slug}`);
  await server.stop();
  const db = new pg.Client(database.url);
  await db.connect();
  const tasks = await seedLabelled(db, id, { steps }).finally(() => db.end());
  return { ...project, id, tasks };
}

async function untilDrawnUp(database, projectId) {
  const db = new pg.Client(database.url);
  await db.connect();
  const due = `SELECT 1 FROM "Task" WHERE "projectId" = $1 AND stale UNION ALL SELECT 1 FROM "TaskFacts" WHERE due AND "projectId" = $1 LIMIT 1`;
  while ((await db.query(due, [projectId])).rowCount > 0) await sleep(500);
  await db.query("VACUUM ANALYZE");
  await db.end();
}

export async function* quality(steps = 1_000_000) {
  const database = await startPostgres();
  const env = { DATABASE_URL: database.url };
  let server, browser;
  try {
    const { id, slug, lead, tasks } = await seed(database, steps);
    server = await startServer({ env });
    const started = performance.now();
    const drawingUp = await (await Saver.start(server.admin)).p95During(untilDrawnUp(database, id));
    yield {
      name: `Drawing up ${tasks.toLocaleString("en")} tasks, once`,
      value: (performance.now() - started) / 1000,
      unit: "s",
    };

    browser = await chromium.launch({ executablePath: findChromium() });
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      reducedMotion: "reduce",
    });
    await context.addInitScript(`(${watchForReports})()`);
    await signIn(context, lead, server.url);
    const page = await context.newPage();
    async function visit(query = "") {
      await page.goto(`${server.url}/projects/${slug}/quality${query}`, { waitUntil: "commit" });
      return page.evaluate("window.usable");
    }
    async function median(query?) {
      const times = [];
      for (let n = 0; n < VISITS; n++) times.push(await visit(query).finally(() => sleep(300)));
      return quantile(times, 0.5);
    }
    async function restart() {
      await server.kill("SIGTERM");
      server = await startServer({ env, port: server.port, dataDir: server.dataDir });
    }

    await restart();
    yield { name: "Usable, the moment that the server has started", value: await visit(), unit: "ms" };
    await restart();
    const added = watchMemory(server.pid);
    const saver = await Saver.start(server.admin);
    const idle = await saver.idleP95();
    yield { name: "Usable, first visit", value: await visit(), unit: "ms" };
    const { findings, choices } = await server.admin.get(`/projects/${slug}/quality`);
    const named = findings
      .filter(({ kind }) => kind === "person")
      .map(({ title }) => title.split(" ", 2).join(" "));
    if (named.join() !== "annotator 2,reviewer 2")
      throw new Error(`The page singled out: ${named.join(", ")}.`);

    const month = new Date(Date.now() - 30 * 86_400_000).toISOString().slice(0, 10);
    const visits = (async () => ({
      plain: await median(),
      filtered: await median(`?from=${month}&policy=agent-a&person=${choices.people[0].id}&rubric=1`),
    }))();
    const busy = await saver.p95During(visits);
    const { plain, filtered } = await visits;
    yield {
      name: `Usable, ${steps.toLocaleString("en")} steps`,
      value: plain,
      unit: "ms",
      atMost: USABLE_MS,
    };
    yield { name: "Usable, with every filter", value: filtered, unit: "ms", atMost: USABLE_MS };

    await visit();
    const pressed = performance.now();
    await page.getByRole("button", { name: /^Step label, Percent/ }).click();
    await page.locator('ul[aria-label="Tasks"]').waitFor();
    yield { name: "Opening the steps behind a figure", value: performance.now() - pressed, unit: "ms" };
    yield { name: "Quality, memory added", value: added(), unit: "MB" };
    yield { name: "Quality, save p95 when idle", value: idle, unit: "ms" };
    yield { name: "Quality, save p95 during visits", value: busy, unit: "ms" };
    yield { name: "Quality, saves during visits against idle", value: busy / idle, unit: "×", atMost: 5 };
    yield {
      name: "Quality, saves while drawing up against idle",
      value: drawingUp / idle,
      unit: "×",
      atMost: 5,
    };
  } finally {
    await browser?.close();
    await server?.stop();
    await database.stop();
  }
}
