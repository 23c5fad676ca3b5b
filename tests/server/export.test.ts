import { isUtf8 } from "node:buffer";
import { expect, test } from "vitest";
import { exporters, exportFormats } from "@/lib/formats/exporters/registry";
import { saveBetterAction } from "@/lib/server/pairs/store";
import { csvRows, download, jsonLines, labelled, parquetTable } from "../support/exports";
import { complete, importFile, makeProject } from "../support/project";
import { bookingCells, bookingRun, screenshot, ternaryCells, textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();

test("Gold JSON is the record plus its gold, for approved tasks only", async () => {
  const runs = [
    textRun("a", 3, { policy: { name: "agent" }, reward: 0, metadata: { seed: 4 } }),
    textRun("b", 0),
    textRun("c"),
  ];
  const project = await labelled(server.admin, runs, [ternaryCells([1, -1, null], -1), ternaryCells([])]);
  const [{ gold, ...record }, stepless, ...others] = await project.gold();
  expect(others).toEqual([]);
  expect(record).toEqual({ format: "goldstep/1", ...runs[0] });
  expect(gold).toEqual({
    labels: [1, -1, -1],
    firstError: 1,
    cells: {
      "steps.0.label": { value: 1, note: null, origin: "marked" },
      "steps.1.label": { value: -1, note: "It reads the wrong page.", origin: "root", root: 1 },
      "steps.2.label": { value: -1, note: null, origin: "inherited", root: 1 },
      "run.result": { value: -1, note: null },
    },
    provenance: expect.objectContaining({
      workflow: "single",
      annotator: expect.stringMatching(/^person-/),
      rubric: { name: expect.any(String), version: 1 },
      approvedAt: expect.stringMatching(/^\d{4}-.*Z$/),
      audit: null,
      propagation: "propagate",
    }),
  });
  expect(Object.keys(gold.cells)).toEqual(["steps.0.label", "steps.1.label", "steps.2.label", "run.result"]);
  expect(stepless).toMatchObject({ steps: [], gold: { labels: [], firstError: null } });
  expect(stepless.gold.provenance.annotator).toBe(gold.provenance.annotator);
  expect(JSON.stringify(gold)).not.toContain(project.annotator.id);
});

test("the worked example scores 0.8, against the goal that it was answered for", async () => {
  const run = await bookingRun("booking");
  const project = await labelled(server.admin, [run], [bookingCells], { rubric: "computer-use" });
  const task = await server.runtime.db.task.findFirst({ where: { project: { slug: project.slug } } });
  await server.admin.put(`/tasks/${task.id}/goal`, {
    text: "Another goal",
    subgoals: [{ id: "x", text: "Other" }],
  });
  const [{ gold, goal, steps }] = await project.gold();
  expect([gold.processScore, gold.cells["run.outcome"].value]).toEqual([0.8, false]);
  const { rows } = parquetTable(await download(server.admin, project.slug, "?format=parquet"));
  expect(rows[2]).toMatchObject({
    goal: run.goal.text,
    goal_clarity: 5,
    subgoal: "s3",
    feasible: false,
    label: 0,
    process_score: 0.8,
    run_outcome: false,
    first_error: 3,
  });
  expect(JSON.parse(rows[2].subgoals)[2].cells.status).toEqual(bookingCells["subgoals.s3.status"]);
  expect(goal).toMatchObject(run.goal);
  expect(steps).toEqual(run.steps);
});

const box = { x: 0.1, y: 0.2, width: 0.3, height: 0.4 };

/** A run with every field of Trajectory JSON. */
async function richRun() {
  const run = await bookingRun("booking");
  const [first, ...rest] = run.steps;
  const button = { id: "7", role: "button", name: "Book", box };
  const told = async (role, shade) => [
    { role, name: "desk", text: "Hello", images: [await screenshot(shade)] },
  ];
  const result = { text: "Slow", error: true, images: [await screenshot(40)] };
  const step = {
    ...first,
    context: await told("user", 30),
    agent: "surfer",
    actions: [{ ...first.actions[0], target: button, result }],
    elements: [button],
    logprobs: [-0.25, -1e-9],
    metadata: { ms: 12 },
  };
  return {
    ...run,
    goal: { ...run.goal, reference: "Booked" },
    context: await told("system", 10),
    tools: [{ name: "click" }],
    steps: [step, ...rest],
    closing: await told("tool", 20),
    reward: 0.5,
    metadata: { seed: 4 },
  };
}

const evidence = [
  { kind: "region", step: 3, image: "before", box },
  { kind: "text", step: 3, part: "message", quote: "is booked" },
];
const richCells = { ...bookingCells, "steps.3.label": { ...bookingCells["steps.3.label"], evidence } };

test.each([
  ["gold.zip", "?zip=true"],
  ["gold.jsonl", ""],
])("%s imports again whole", async (name, query) => {
  const options = { rubric: "computer-use" };
  const run = await richRun();
  const source = await labelled(server.admin, [run], [richCells], options);
  const bytes = await download(server.admin, source.slug, query);
  expect(Buffer.from(bytes).includes("data:image/png")).toBe(!query);
  expect((await importFile(server.admin, source.slug, name, bytes)).summary).toMatchObject({
    added: 0,
    duplicates: 1,
  });

  const copy = await labelled(server.admin, [], [], options);
  const { summary } = await importFile(server.admin, copy.slug, name, bytes);
  expect(summary).toMatchObject({ added: 1, problems: 0, warnings: 0, skipped: 0 });
  const { signals } = await server.admin.get(`/projects/${copy.slug}/signals`);
  await server.admin.post(`/signals/${signals[0].id}/adopt`, {});
  const [[before], [after]] = [await source.gold(), await copy.gold()];
  expect(before).toMatchObject(run);
  expect(before.gold.cells["steps.3.label"]).toMatchObject({ note: "Nothing was booked.", evidence });
  // The first project's provenance is kept as metadata, and the copy has its own.
  const { gold: earlier, ...metadata } = after.metadata;
  expect(earlier.provenance).toEqual(before.gold.provenance);
  expect({ ...after, metadata, gold: { ...after.gold, provenance: earlier.provenance } }).toEqual(before);
});

test("U+0000 and lone surrogates come back as they went in, and break no format", async () => {
  const odd = "a\0b\ud800c";
  const run = {
    id: "odd",
    goal: { text: odd },
    policy: { name: odd },
    steps: [
      {
        agent: odd,
        reasoning: odd,
        message: odd,
        actions: [{ type: odd, args: { [odd]: odd }, result: { text: odd } }],
      },
    ],
    metadata: { [odd]: odd },
  };
  const project = await labelled(
    server.admin,
    [{ ...run, labels: { "steps.0.label": { value: 1, note: odd } } }],
    [ternaryCells([-1], -1, odd)],
  );
  expect(await project.gold()).toMatchObject([run]);
  const [{ id: taskId }] = (await server.admin.get(`/projects/${project.slug}/tasks`)).tasks;
  const better = { taskId, step: 0, turn: { actions: [], message: "Better" }, authorId: null };
  await saveBetterAction(server.runtime.db, better, { status: "accepted", deciderId: project.annotator.id });

  const readers = {
    jsonl: (bytes) => expect(JSON.stringify(jsonLines(bytes))).toMatch(/a(\\u0000|\uFFFD)b(\\ud800|\uFFFD)c/),
    csv: (bytes) => expect(csvRows(bytes)).toMatchObject([{ message: "a\uFFFDb\uFFFDc", label: "-1" }]),
    parquet: (bytes) =>
      expect(parquetTable(bytes).rows).toMatchObject([{ message: "a\0b\uFFFDc", label: -1 }]),
  };
  expect(exportFormats.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["passes", ...exporters.map(({ id }) => id)]),
  );
  for (const { id, extension } of exportFormats) {
    const bytes = await download(server.admin, project.slug, `?format=${id}&zero=false`);
    expect(isUtf8(bytes) || id === "parquet", id).toBe(true);
    readers[extension](bytes);
  }
});

test("large runs span pages and keep their order", async () => {
  const runs = ["a", "b", "c", "d"].map((id) => ({ id, goal: id, steps: [{ message: id.repeat(900_000) }] }));
  const project = await labelled(server.admin, runs, Array(4).fill(ternaryCells([1])));
  expect((await project.gold()).map(({ id, steps }) => [id, steps[0].message.length])).toEqual(
    runs.map(({ id }) => [id, 900_000]),
  );
});

test("a lead's open audit is withheld and counted, and they cannot audit what they exported", async () => {
  const runs = [textRun("a", 1), textRun("b", 1)];
  const project = await makeProject(server.admin, {
    runs,
    team: ["annotator", "reviewer"],
    settings: { auditOneIn: 1 },
  });
  const { slug, annotator, reviewer, claim } = project;
  const lead = await project.add(["lead", "auditor"]);
  for (const { id } of runs) {
    await complete(annotator, await claim(annotator, "annotator"), ternaryCells([-1], -1, `marker of ${id}`));
    const review = await claim(reviewer, "reviewer");
    await complete(reviewer, review, ternaryCells([-1], -1));
    await reviewer.post(`/passes/${review.id}/verdict`, { conceded: [] });
  }
  const audit = await claim(lead, "auditor");
  expect(await lead.get(`/projects/${slug}/export/summary`)).toEqual({
    format: "goldstep",
    formats: expect.any(Array),
    leftOut: 0,
    forfeitsPasses: false,
    tasks: 1,
    steps: 1,
    withheld: 1,
    awaitingAudit: 1,
    forfeitsAudits: true,
  });

  const { headers, text } = await lead.attempt("GET", `/projects/${slug}/export`);
  expect([headers.get("goldstep-tasks"), headers.get("goldstep-withheld")]).toEqual(["1", "1"]);
  expect(text.match(/marker of \w/g)).toEqual([`marker of ${audit.trajectoryId === "a" ? "b" : "a"}`]);
  expect(JSON.parse(text).gold.provenance).toMatchObject({
    via: "review",
    audit: "waiting",
    reviewer: expect.stringMatching(/^person-/),
  });

  await complete(lead, audit, ternaryCells([-1], -1));
  await lead.post(`/passes/${audit.id}/verdict`, { conceded: [] });
  expect(await claim(lead, "auditor")).toBeNull();
  expect(await project.gold(lead)).toHaveLength(2);
});

test("only leads export, and only in a known format", async () => {
  const { slug, annotator } = await labelled(server.admin, [], []);
  expect((await annotator.attempt("GET", `/projects/${slug}/export`)).status).toBe(403);
  expect((await annotator.attempt("GET", `/projects/${slug}/export/summary`)).status).toBe(403);
  expect((await server.admin.attempt("GET", `/projects/${slug}/export?format=yaml`)).status).toBe(422);
  expect(await download(server.admin, slug)).toHaveLength(0);
});

test("a filter, and a format that needs an error, narrow the export and its summary alike", async () => {
  const runs = ["x", "x", "x", "y"].map((name, n) => textRun(`run-${n}`, 2, { policy: { name } }));
  const answers = [
    [1, -1],
    [1, 0],
    [-1, 1],
    [-1, null],
  ].map((labels) => ternaryCells(labels, -1));
  const { slug } = await labelled(server.admin, runs, answers);
  const counts = async (query) => {
    const { tasks, steps, leftOut } = await server.admin.get(`/projects/${slug}/export/summary?${query}`);
    const { headers, text } = await server.admin.attempt("GET", `/projects/${slug}/export?${query}`);
    expect([headers.get("goldstep-tasks"), headers.get("goldstep-left-out")]).toEqual([
      `${tasks}`,
      `${leftOut}`,
    ]);
    expect([jsonLines(text).length, steps]).toEqual([tasks, 2 * tasks]);
    return [tasks, leftOut];
  };
  expect(await counts("policy=x")).toEqual([3, 0]);
  expect(await counts("policy=x&format=who-and-when")).toEqual([2, 1]);
  expect(await counts("policy=x&label=steps.0.label%3D-1")).toEqual([1, 0]);
  expect(await counts("format=passes&search=run-3")).toEqual([1, 0]);
  expect(await counts("state=queued")).toEqual([0, 0]);

  const refused = await server.admin.attempt("GET", `/projects/${slug}/export?format=trl`);
  expect([refused.status, refused.body.detail]).toEqual([422, expect.stringContaining("Set zero")]);
  for (const zero of [true, false]) {
    const [{ labels }] = jsonLines(
      await download(server.admin, slug, `?format=trl&zero=${zero}&search=run-1`),
    );
    expect(labels).toEqual([true, zero]);
  }
});
