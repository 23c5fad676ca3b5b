import sharp from "sharp";
import { expect, test } from "vitest";
import { saveBetterAction } from "@/lib/server/pairs/store";
import { download, jsonLines, labelled } from "../support/exports";
import { demoRuns, importDemoRuns, pairedProject, runWithElements } from "../support/pairs";
import { complete, makeProject } from "../support/project";
import { bookingRun, ternaryCells } from "../support/runs";
import { toApproved } from "../support/stages";
import { withServer } from "./harness";

const server = withServer();
const FORMAT = "?format=trl-preference";
const LABELS = ternaryCells([1, 1, 0, -1]);

const on = ({ slug }, who = server.admin) => ({
  list: async (query = "") => (await who.get(`/projects/${slug}/pairs${query}`)).pairs,
  report: (query = "") => who.get(`/projects/${slug}/pairs/report${query}`),
  propose: (body = {}) => who.post(`/projects/${slug}/pairs/proposals`, body),
  decide: ({ id }, status) => who.patch(`/pairs/${id}`, { status }),
  summary: (query = FORMAT) => who.get(`/projects/${slug}/export/summary${query}`),
  exported: async (query = "") => jsonLines(await download(who, slug, FORMAT + query)),
});

test("proposals go a batch at a time, once, and only a project with pairs is offered them", async () => {
  const runs = await Promise.all([
    runWithElements("a"),
    bookingRun("bare"),
    runWithElements("c"),
    runWithElements("not-gold"),
  ]);
  const project = await labelled(server.admin, runs, [LABELS, LABELS, LABELS]);
  const { propose, list, decide, summary } = on(project);
  const offered = async () => [
    (await server.admin.get(`/projects/${project.slug}`)).uses.includes("pairs"),
    (await summary("")).formats.some(({ id }) => id === "trl-preference"),
  ];
  expect(await offered()).toEqual([false, false]);

  const first = await propose({ limit: 2 });
  expect(first).toMatchObject({ tasks: 2, proposed: 6 });
  expect(await propose({ limit: 2, cursor: first.next })).toEqual({ tasks: 1, proposed: 6, next: null });
  expect(await offered()).toEqual([true, true]);

  const pairs = await list();
  expect(new Set(pairs.map(({ trajectoryId, step }) => `${trajectoryId} ${step}`))).toEqual(
    new Set(["a 0", "a 1", "c 0", "c 1"]),
  );
  await decide(pairs[0], "rejected");
  expect(await propose()).toEqual({ tasks: 1, proposed: 0, next: null });
  expect(await list("?status=proposed")).toEqual(pairs.slice(1));
});

test("only what is accepted is exported, with its screen and nothing from after it", async () => {
  const project = await pairedProject(server.admin);
  const { list, decide, exported, summary } = on(project);
  expect(await exported()).toEqual([]);
  const pairs = await list();
  const wanted = pairs.find(({ step, kind }) => step === 1 && kind === "spatial");
  expect(wanted).toMatchObject({ earlier: ["Click at 25%, 50%"], groundedMinimal: true });
  await decide(wanted, "accepted");
  await decide(pairs[0], "rejected");
  await decide(pairs[1], "accepted");
  await decide(pairs[1], "proposed");

  const click = (x, y) => ({
    role: "assistant",
    content: [],
    tool_calls: [{ type: "function", function: { name: "click", arguments: { x, y } } }],
  });
  const [record, ...rest] = await exported();
  expect([record, rest]).toEqual([
    {
      id: "run",
      step: 1,
      kind: "spatial",
      groundedMinimal: true,
      prompt: [
        { role: "user", content: [{ type: "text", text: wanted.goal }] },
        click(160, 200),
        { role: "tool", name: "click", content: [{ type: "text", text: "" }] },
        { role: "user", content: [{ type: "image" }] },
      ],
      chosen: [click(320, 200)],
      rejected: [click(160, 100)],
      tools: "[]",
      images: [expect.stringMatching(/^data:image\/png;base64,/)],
    },
    [],
  ]);
  const { dominant } = await sharp(Buffer.from(record.images[0].split(",")[1], "base64")).stats();
  expect(Math.abs(dominant.r - 150)).toBeLessThan(9);
  expect((await exported("&images=paths"))[0].images).toEqual([expect.stringMatching(/^images\/\w+\.png$/)]);
  expect(await summary()).toMatchObject({ tasks: 1, pairs: 1, leftOut: 0 });
  expect(await exported("&policy=another")).toEqual([]);
});

test("a pair counts only while the gold fits it, and a rejected one is not proposed for new gold", async () => {
  const project = await pairedProject(server.admin);
  const { list, decide, exported, report, propose } = on(project);
  const [rejected, ...others] = await list();
  const { taskId } = rejected;
  await decide(rejected, "rejected");
  for (const pair of others) await decide(pair, "accepted");
  await saveBetterAction(server.runtime.db, {
    taskId,
    step: 2,
    turn: { actions: [], message: "It is broken." },
    authorId: null,
  });
  const [better] = await list("?status=proposed");
  await decide(better, "accepted");
  expect((await exported()).at(-1)).toMatchObject({
    kind: "better",
    groundedMinimal: false,
    chosen: [{ content: [{ text: "It is broken." }] }],
    rejected: [{ tool_calls: [{ function: { arguments: { x: 480, y: 300 } } }] }],
  });
  expect(await report()).toMatchObject({
    all: { proposed: 0, accepted: 6, rejected: 1, noElements: 0, groundedMinimal: { value: 5 / 6, n: 6 } },
    kinds: { better: { accepted: 1, groundedMinimal: { value: 0, n: 1 } } },
  });

  await server.admin.post(`/tasks/${taskId}/reopen`);
  expect([await list(), await exported(), (await report()).all.accepted]).toEqual([[], [], 0]);
  const another = await project.add(["annotator"]);
  await complete(another, await project.claim(another, "annotator"), ternaryCells([1, 0, 1, -1]));
  await propose();
  const steps = async (status) => [...new Set((await list(`?status=${status}`)).map(({ step }) => step))];
  expect([await steps("accepted"), await steps("rejected"), await steps("proposed")]).toEqual([
    [0],
    [0],
    [2],
  ]);
  expect(new Set((await exported()).map(({ step }) => step))).toEqual(new Set([0]));
});

test("a pair with no known elements counts against the share, and an export with no image is for a text model", async () => {
  const run = (id) => ({
    id,
    goal: { text: id },
    tools: [{ name: "ls", description: "Half of \ud83d" }],
    steps: [{ before: "gone.png", actions: [{ type: "ls" }] }],
  });
  const project = await labelled(server.admin, [run("a"), run("b")], Array(2).fill(ternaryCells([-1])));
  for (const { id: taskId } of (await server.admin.get(`/projects/${project.slug}/tasks`)).tasks) {
    const better = { taskId, step: 0, turn: { actions: [{ type: "pwd" }] }, authorId: null };
    await saveBetterAction(server.runtime.db, better, {
      status: "accepted",
      deciderId: project.annotator.id,
    });
  }
  const { noElements, groundedMinimal } = (await on(project).report()).all;
  expect([noElements, groundedMinimal]).toMatchObject([2, { value: 0, low: 0, n: 2, clusters: 2 }]);
  expect(groundedMinimal.high).toBeGreaterThan(0.5);
  const [record] = await on(project).exported();
  expect(record).not.toHaveProperty("images");
  expect(record).toMatchObject({
    prompt: [{ content: "a" }],
    chosen: [{ content: "", tool_calls: [{ function: { name: "pwd" } }] }],
  });
  expect(JSON.parse(record.tools)[0].function.description).toBe("Half of \ufffd");
});

test("gold that an audit disputes, or that is archived, gives no pair", async () => {
  const runs = await Promise.all(["disputed", "archived", "kept"].map((id) => runWithElements(id)));
  const project = await makeProject(server.admin, { runs, settings: { auditOneIn: 1 } });
  for (let run = 0; run < runs.length; run++) await toApproved(project, LABELS);
  const { propose, list, decide, exported } = on(project);
  await propose();
  const pairs = await list();
  for (const pair of pairs) await decide(pair, "accepted");
  const runsOut = async () => [...new Set((await exported()).map(({ id }) => id))];
  expect(await runsOut()).toEqual(["disputed", "archived", "kept"]);

  const audit = await project.claim(project.auditor, "auditor");
  await complete(project.auditor, audit, ternaryCells([1, 0, 0, -1]));
  await project.auditor.post(`/passes/${audit.id}/verdict`, { note: "The second click is idle." });
  const { taskId } = pairs.find(({ trajectoryId }) => trajectoryId === "archived");
  await server.admin.post(`/tasks/${taskId}/archive`);
  expect(await runsOut()).toEqual(["kept"]);
});

test("a lead who also audits is warned, sees nothing of an open audit, and gives up the others", async () => {
  const runs = await Promise.all(["a", "b"].map((id) => runWithElements(id)));
  const project = await makeProject(server.admin, {
    runs,
    settings: { auditOneIn: 1 },
    team: ["annotator", "reviewer"],
  });
  await toApproved(project, LABELS);
  await toApproved(project, LABELS);
  await on(project).propose();
  const pairs = await on(project).list();
  for (const pair of pairs) await on(project).decide(pair, "accepted");

  const lead = await project.add(["lead", "auditor"]);
  const audit = await project.claim(lead, "auditor");
  for (const path of ["pairs", "pairs/report", `export/summary${FORMAT}`])
    expect((await lead.attempt("GET", `/projects/${project.slug}/${path}`)).body.code).toBe("would-expose");
  expect((await lead.attempt("POST", `/projects/${project.slug}/pairs/proposals`, {})).status).toBe(409);

  const { list, report, exported } = on(project, lead);
  const seen = pairs.filter(({ taskId }) => taskId !== audit.taskId);
  expect((await list("?acknowledge=true")).map(({ id }) => id)).toEqual(seen.map(({ id }) => id));
  expect(await report()).toMatchObject({ withheld: 1, all: { accepted: seen.length } });
  expect((await exported()).map(({ id }) => id)).toEqual(seen.map(({ trajectoryId }) => trajectoryId));
  const hidden = pairs.find(({ taskId }) => taskId === audit.taskId);
  expect((await lead.attempt("PATCH", `/pairs/${hidden.id}`, { status: "rejected" })).body.code).toBe(
    "blind",
  );

  await complete(lead, audit, LABELS);
  await lead.post(`/passes/${audit.id}/verdict`, {});
  expect((await lead.attempt("POST", `/projects/${project.slug}/claims`, { role: "auditor" })).status).toBe(
    204,
  );
});

test("on the demo's runs there are many negatives, and every one is grounded and minimal", async () => {
  const { admin } = server;
  const runs = demoRuns();
  const project = await makeProject(admin, { rubric: "computer-use", team: [] });
  await importDemoRuns(admin, project.slug, runs);
  const [planted] = (await admin.get(`/projects/${project.slug}/signals`)).signals;
  await admin.post(`/signals/${planted.id}/adopt`, {});
  const { propose, exported, report } = on(project);
  const { proposed } = await propose();
  const where = { task: { project: { slug: project.slug } } };
  await server.runtime.db.pair.updateMany({ where, data: { status: "accepted" } });

  const records = await exported("&images=paths");
  expect(records).toHaveLength(proposed);
  expect(proposed).toBeGreaterThan(100);
  expect(new Set(records.map(({ kind }) => kind))).toEqual(
    new Set(["spatial", "temporal", "spatiotemporal"]),
  );
  // By the pixels in the exported calls, which are what a model learns, against the boxes that the browser measured.
  const { width, height } = await sharp(`examples/demo/runs/${runs[0].steps[0].before}`).metadata();
  const within = (value, from, size) => value >= from && value <= from + size;
  for (const { id, step, chosen, rejected, images } of records) {
    const { steps, gold } = runs.find((run) => run.id === id);
    const { elements, actions } = steps[step];
    const [good, bad] = [chosen, rejected].map(([{ tool_calls }]) => {
      const { x, y } = tool_calls[0].function.arguments;
      return {
        types: tool_calls.map((call) => call.function.name),
        hits: elements
          .filter(({ box }) => within(x / width, box.x, box.width) && within(y / height, box.y, box.height))
          .map((element) => element.id),
      };
    });
    const types = actions.map(({ type }) => type);
    expect([good, bad], `${id} ${step}`).toEqual([
      { types, hits: [actions[0].target.id] },
      { types, hits: [expect.any(String)] },
    ]);
    expect(bad.hits).not.toEqual(good.hits);
    expect([gold.cells[`steps.${step}.label`].value, images.length]).toEqual([1, 1]);
  }
  expect((await report()).all.groundedMinimal).toMatchObject({ value: 1, n: proposed });
});
