import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startEnvironment } from "@/examples/environment/server";
import { seededRandom } from "@/lib/domain/random";
import { plantRuns } from "../support/planted-runs";
import { makeProject } from "../support/project";
import { withServer } from "./harness";

// The forks job at its default settings, against the demo site in Chromium. docs/credit.md has the figures.

const server = withServer();
let environment, environmentId;

beforeAll(async () => {
  // Screenshots change no return.
  environment = await startEnvironment({ screenshots: false });
  const added = await server.admin.post("/admin/environments", { name: "Demo", baseUrl: environment.url });
  environmentId = added.id;
});
afterAll(() => environment.close());

/** Forks every step, or those that `pick` names, and gives each run with its steps' effects. */
async function fork(planted, pick?) {
  const { admin } = server;
  const { slug } = await makeProject(admin, { runs: planted.map(({ run }) => run), team: [] });
  await admin.put(`/projects/${slug}/environment`, { id: environmentId });
  const { tasks } = await admin.get(`/projects/${slug}/tasks?limit=100`);
  const taskOf = ({ run }) => tasks.find(({ trajectoryId }) => trajectoryId === run.id).id;
  const chosen = pick
    ? { steps: planted.map((each) => ({ taskId: taskOf(each), step: pick(each) })) }
    : { filter: {} };
  let job = await admin.post(`/projects/${slug}/forks`, chosen);
  while (job.status === "running") job = await sleep(250).then(() => admin.get(`/fork-jobs/${job.id}`));
  expect(job).toMatchObject({ status: "done", reason: null });
  const runs = [];
  for (const each of planted) runs.push({ ...each, ...(await admin.get(`/tasks/${taskOf(each)}/forks`)) });
  expect(runs.flatMap(({ steps }) => steps.filter(({ problem }) => problem))).toEqual([]);
  return { slug, runs };
}

/** A tie is a miss. */
const isFound = ({ steps, decisive }) =>
  steps[decisive].effect !== null &&
  steps.every(({ step, effect }) => step === decisive || effect === null || effect > steps[decisive].effect);

const detoursAt = (runs, at) =>
  runs.filter(({ detour }) => detour === at).map(({ steps }) => steps.find(({ step }) => step === at));
const called = (steps, statuses = ["helped", "hurt"]) =>
  steps.filter(({ status }) => statuses.includes(status)).length;

/** The 95th percentile of the number of false calls among `n`, if each has a chance of 5%. */
function allowed(n) {
  let [count, chance, sum] = [0, 0.95 ** n, 0.95 ** n];
  while (sum < 0.95) sum += chance *= (n - count) / ++count / 19;
  return count;
}

async function study(seed) {
  const planted = await plantRuns(environment.player, `seed${seed}`);
  const { slug, runs } = await fork(planted);
  // More draws of the detours from the first page, where nothing can slip, so that the true effect is 0.
  const copies = planted
    .filter(({ detour }) => detour === 0)
    .flatMap((each) =>
      [1, 2, 3].map((copy) => ({ ...each, run: { ...each.run, id: `${each.run.id}-${copy}` } })),
    );
  const more = await fork(copies, ({ detour }) => detour);

  const random = seededRandom(seed);
  const signals = { planted: (step, decisive) => (step === decisive ? 0 : 1), random };
  for (const [signal, score] of Object.entries(signals)) {
    const lines = planted.map(({ run, decisive }) =>
      JSON.stringify({ trajectoryId: run.id, scores: run.steps.map((_, step) => score(step, decisive)) }),
    );
    await server.admin.post(`/projects/${slug}/predictions?name=${signal}`, lines.join("\n"));
  }
  const { rows } = await server.admin.get(`/projects/${slug}/credit-audit`);
  return {
    runs,
    found: runs.filter(isFound).length,
    neutral: detoursAt([...runs, ...more.runs], 0),
    beforeChoice: detoursAt(runs, 1),
    audit: Object.fromEntries(rows.map((row) => [row.name, row])),
  };
}

const summary = ({ runs, found, neutral, beforeChoice, audit }) =>
  `found ${found}/${runs.length}; detours called ${called(neutral)}/${neutral.length} from the first page, ` +
  `${called(beforeChoice)}/${beforeChoice.length} in place of a choice; ` +
  [audit.planted, audit.random]
    .map(({ name, verdict, correlation }) => `${name} ${correlation.value.toFixed(2)} ${verdict}`)
    .join(", ");

describe("on failed runs with a planted cause", () => {
  let result;
  beforeAll(async () => {
    result = await study(0);
    if (process.env.TEST_THOROUGH) console.log(summary(result));
  }, 300_000);

  test("the planted step is the most harmful in at least 90% of 20 or more", () => {
    const { runs, found } = result;
    expect(new Set(runs.map(({ run }) => JSON.stringify(run.steps))).size).toBe(runs.length);
    expect(runs.length).toBeGreaterThanOrEqual(20);
    for (const { run, steps, returned } of runs)
      expect([returned, steps.length]).toEqual([0, run.steps.length]);
    expect(found / runs.length).toBeGreaterThanOrEqual(0.9);
  });

  test("a detour with no true effect is called helped or hurt no more often than 5% allows", () => {
    const { neutral } = result;
    expect(neutral.filter(({ effect }) => effect !== null)).toHaveLength(36);
    expect(neutral.filter(({ promise }) => promise > 0 && promise < 1).length).toBeGreaterThan(24);
    expect(called(neutral)).toBeLessThanOrEqual(allowed(neutral.length));
  });

  // Its alternatives include a slip, so it truly does better than their mean, and may be called helped.
  test("a detour in place of a choice is not called hurt", () => {
    expect(result.beforeChoice).toHaveLength(5);
    expect(called(result.beforeChoice, ["hurt"])).toBe(0);
  });

  test("the credit audit supports a signal made of the planted causes, and not a random one", () => {
    expect(result.audit.planted.verdict).toBe("supported");
    expect(["chance", "cannot-tell"]).toContain(result.audit.random.verdict);
  });
});

describe.runIf(process.env.TEST_THOROUGH)("with other seeds", { timeout: 300_000 }, () => {
  test.each([1, 2, 3, 4, 5])("the same holds with seed %i", async (seed) => {
    const result = await study(seed);
    console.log(summary(result));
    expect(result.found / result.runs.length).toBeGreaterThanOrEqual(0.9);
    expect(called(result.neutral)).toBeLessThanOrEqual(allowed(result.neutral.length));
    expect(result.audit.planted.verdict).toBe("supported");
    expect(result.audit.random.verdict).not.toBe("supported");
  });

  test.each([1, 2, 3])(
    "an agent that checks its work is hurt most at its slip or after, with seed %i",
    async (seed) => {
      const { runs } = await fork(await plantRuns(environment.player, `checks${seed}`, { checks: true }));
      const worst = ({ steps }) => steps.toSorted((a, b) => (a.effect ?? 2) - (b.effect ?? 2))[0].step;
      const slips = runs.filter(
        ({ run, decisive }) => !/wrap|tasting/.test(run.steps[decisive].actions[0].target.id),
      );
      const notBefore = runs.filter((each) => worst(each) >= each.decisive).length;
      console.log(
        `found ${runs.filter(isFound).length}/${runs.length}, of slips ${slips.filter(isFound).length}/${slips.length}; at or after ${notBefore}`,
      );
      expect(notBefore / runs.length).toBeGreaterThan(0.75);
    },
  );
});
