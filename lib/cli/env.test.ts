import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import {
  CHECKS,
  type EnvironmentServer,
  startEnvironmentServer,
  stateOf,
} from "@/tests/support/environment-server";
import { folderWith, lines } from "@/tests/support/files";
import { textRun } from "@/tests/support/runs";
import { check } from "./env";
import { runTests } from "./env-tests";

type Script = EnvironmentServer["script"];

const runs = [textRun("a", 4), textRun("b", 3)];
let server: EnvironmentServer;
beforeAll(async () => void (server = await startEnvironmentServer()));
afterAll(() => server.close());

async function resultsOf(script: Script, more = {}) {
  Object.assign(server, { script, calls: [] });
  const target = { baseUrl: server.baseUrl, key: null, timeoutMs: 10_000 };
  const samples = runs.map((run) => ({ run, hasImages: false }));
  const results = [];
  for await (const result of runTests({ target, samples, concurrency: 4, args: {}, ...more }))
    results.push(result);
  return results;
}

const having = (results, status) => results.filter((each) => each.status === status).map(({ id }) => id);
const on =
  (route, scripted): Script =>
  (call) =>
    call.route === route && scripted;
const onAction =
  (kind, scripted): Script =>
  ({ body }) =>
    body.action?.kind === kind && (typeof scripted === "function" ? scripted(body) : scripted);
const steps = (...all) => ({ change: { steps: all } });
const called = (route) => server.calls.filter((call) => call.route === route).length;
const withImage = (before) => onAction("recorded", ({ run, step }) => steps({ ...run.steps[step], before }));

/** One state for all callers, which each restore overwrites while the others are under way. */
function sharedState(): Script {
  const change = { state: "" };
  return ({ route, body: { run, step } }) => {
    if (route !== "restore") return;
    change.state = stateOf(run, step);
    return { change, delayMs: called("check") > 0 ? 30 : 0 };
  };
}

const BROKEN: [what: string, script: Script, failing: string[], cause: RegExp][] = [
  ["is down", () => ({ down: true }), ["describe"], /could not be reached/],
  [
    "speaks another protocol",
    on("describe", { change: { protocol: "other/2" } }),
    ["describe"],
    /protocol: /,
  ],
  [
    "names two checks alike",
    on("describe", { change: { checks: [CHECKS[0], CHECKS[0]] } }),
    ["describe"],
    /same name/,
  ],
  [
    "cannot restore",
    on("restore", { status: 422, detail: "No snapshot." }),
    ["restore"],
    /Run “a”, "step": 0: .*No snapshot/,
  ],
  [
    "restores at random",
    ({ route }) => route === "restore" && { change: { state: `s${called("restore")}` } },
    ["restore"],
    /s1 at first, and s2/,
  ],
  [
    "has a constant state",
    ({ route }) => route !== "describe" && { change: { state: "x" } },
    ["fingerprint"],
    /No run's state differs/,
  ],
  [
    "has one state a run",
    ({ body }) => body.run && { change: { state: body.run.id } },
    ["fingerprint"],
    /No run's state differs/,
  ],
  [
    "ignores the recorded action",
    onAction("recorded", steps({ message: "No." })),
    ["recorded", "concurrent"],
    /began with another/,
  ],
  [
    "ignores a given action",
    onAction("given", ({ run, step }) => steps(run.steps[step])),
    ["given"],
    /began with another/,
  ],
  [
    "has no given action",
    onAction("given", ({ run, step }) => ({ json: { state: stateOf(run, step), noAlternative: true } })),
    ["given"],
    /noAlternative/,
  ],
  [
    "samples the recorded action",
    onAction("sampled", ({ run, step }) => steps(run.steps[step])),
    ["sampled"],
    /repeated/,
  ],
  [
    "samples one alternative again",
    onAction("sampled", steps({ message: "Other." })),
    ["sampled"],
    /repeated/,
  ],
  ["has no return", onAction("sampled", { change: { return: null } }), ["sampled"], /return: /],
  [
    "rolls out from elsewhere",
    onAction("given", { change: { state: "x" } }),
    ["rollout-state"],
    /x in a rollout/,
  ],
  ["sends a path for an image", withImage("0.png"), ["screenshots"], /not a data URL/],
  ["sends a damaged image", withImage("data:image/png;base64,iVBORw0KGgo="), ["screenshots"], /damaged/],
  ["fails one check", ({ body }) => body.name === "find" && { status: 500 }, ["checks"], /check find: .*500/],
  [
    "refuses a check that it lists",
    ({ body }) => body.name === "bookings" && { status: 422 },
    ["checks"],
    /check bookings/,
  ],
  [
    "answers at random",
    ({ body }) => body.name === "find" && { change: { answer: `${called("check")}` } },
    ["checks"],
    /different answers/,
  ],
  [
    "writes in a check",
    ({ body }) => body.name === "find" && { change: { state: "x" } },
    ["read-only"],
    /x after the check find/,
  ],
  [
    "keeps what a rollout did",
    ({ route }) => route === "restore" && called("rollout") > 0 && { change: { state: "x" } },
    ["interleaved"],
    /x after other/,
  ],
  ["shares one state", sharedState(), ["concurrent"], /beside other calls/],
  [
    "restores any step",
    ({ body }) => body.step > body.run?.steps.length && { json: { state: "x" } },
    ["step-range"],
    /restore past.*got an answer/,
  ],
  [
    "crashes past the last step",
    ({ body }) => body.action && body.step === body.run.steps.length && { status: 500 },
    ["step-range"],
    /rollout past.*500/,
  ],
  [
    "answers any check",
    ({ body }) => body.name?.includes("no-such") && { json: { state: "x", answer: "?" } },
    ["unknown-check"],
    /got an answer/,
  ],
];

test.each(BROKEN)(
  "an environment that %s fails those tests and no other",
  async (_, script, failing, cause) => {
    const results = await resultsOf(script);
    expect(having(results, "failed")).toEqual(failing);
    expect(results.find(({ status }) => status === "failed").cause).toMatch(cause);
  },
);

test("a sound environment passes every test, and each of them can fail", async () => {
  const results = await resultsOf(() => undefined);
  expect(having(results, "passed")).toHaveLength(results.length);
  expect(new Set(BROKEN.flatMap(([, , failing]) => failing))).toEqual(new Set(having(results, "passed")));
});

test("what an environment need not have is skipped", async () => {
  const plain: Script = ({ route, body: { run, step, action } }) => {
    if (route === "describe") return { change: { checks: [] } };
    if (action?.kind === "sampled") return { json: { state: stateOf(run, step), noAlternative: true } };
    if (action?.kind === "recorded") return steps(run.steps[step]);
  };
  const results = await resultsOf(plain, { concurrency: 1 });
  expect(having(results, "failed")).toEqual([]);
  expect(having(results, "skipped")).toEqual(["screenshots", "checks", "read-only", "concurrent"]);
});

test("a check that refuses made-up arguments is tried with real ones", async () => {
  const strict: Script = ({ body }) => body.name === "find" && body.args.text !== "7" && { status: 422 };
  expect(having(await resultsOf(strict), "skipped")).toEqual(["checks"]);
  expect(having(await resultsOf(strict, { args: { text: "7" } }), "passed")).toContain("checks");
});

test("the command reads runs as a server would send them, sends the key, and fails with a test", async () => {
  onTestFinished(() => void (process.exitCode = undefined));
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.stubEnv("GOLDSTEP_ENVIRONMENT_KEY", "a-key");
  const seen = {
    ...runs[0],
    metadata: { seed: 7 },
    steps: runs[0].steps.map((step) => ({ ...step, before: "0.png" })),
  };
  const folder = folderWith({ "runs.jsonl": lines(textRun("empty", 0), seen, runs[1]) });
  const options = { runs: 1, timeout: 10, concurrency: 2 };

  Object.assign(server, { script: () => undefined, calls: [] });
  await check(server.baseUrl, folder, { ...options, json: true });
  expect(JSON.parse(printed.mock.lastCall[0])).toMatchObject({ ok: true, runs: ["a"] });
  expect(process.exitCode).toBeUndefined();
  expect(server.calls[1]).toMatchObject({ key: "a-key", body: { run: { metadata: { seed: 7 } } } });
  expect(JSON.stringify(server.calls[1])).not.toContain("0.png");

  server.script = () => ({ status: 401, detail: "a-key is \u001b[2J wrong" });
  await check(server.baseUrl, folder, options);
  const text = printed.mock.calls.slice(1).join("\n");
  expect(text).toMatch(/^FAILED +describe.*\n.*did not accept its key. Status 401: \[key\] is \[2J wrong/);
  expect(text).toContain("0 passed, 1 failed, 13 skipped, on 1 run.");
  expect(process.exitCode).toBe(1);

  await expect(check("localhost:4100", folder, options)).rejects.toThrow("http or https");
});
