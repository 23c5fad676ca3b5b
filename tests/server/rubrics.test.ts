import { readdir, readFile } from "node:fs/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { presets } from "@/lib/domain/rubric/presets";
import { csvRows, download, jsonLines, parquetTable } from "../support/exports";
import { complete, edit, freeze, importRuns, makeProject } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();
const people = {};

beforeAll(async () => {
  const { add } = await makeProject(server.admin, { team: [] });
  for (const name of ["lead", "annotator", "reviewer", "second"]) people[name] = await add(["lead"], name);
});

/** The same accounts in every project, since each costs a password hash. */
async function projectWith(options) {
  const settings = { auditOneIn: 0, ...options.settings };
  const project = await makeProject(server.admin, { team: [], ...options, settings });
  const path = `/projects/${project.slug}`;
  const join = (person, role) => server.admin.put(`${path}/members/${person.id}`, { roles: [role] });
  for (const role of ["lead", "annotator", "reviewer"]) await join(people[role], role);
  const annotate = async (cells) => {
    const pass = await project.claim(people.annotator, "annotator");
    await complete(people.annotator, pass, cells);
    return pass;
  };
  async function review(cells, person = people.reviewer) {
    const pass = await project.claim(person, "reviewer");
    await complete(person, pass, cells);
    return (await person.post(`/passes/${pass.id}/verdict`, {})).decision;
  }
  const publish = (rubric, more = {}) => people.lead.put(`${path}/rubric`, { rubric, ...more });
  const requeue = (body) => people.lead.post(`${path}/rubric/requeue`, body);
  return { ...project, path, join, annotate, review, publish, requeue };
}

const choice = (scope, key, values) => ({
  scope,
  key,
  label: key,
  question: `${key}?`,
  type: "choice",
  options: values.map((value) => ({ value, label: value, definition: "" })),
});
const withFields = (rubric, ...fields) => ({ ...rubric, fields: [...rubric.fields, ...fields] });
const valuesOf = (cells) =>
  Object.fromEntries(Object.entries(cells).map(([path, { value }]) => [path, value]));
const noticesOf = async (person, slug) =>
  (
    await server.runtime.db.notice.findMany({
      where: { userId: person.id, project: { slug } },
      orderBy: { id: "asc" },
    })
  ).map(({ text }) => text);

describe("presets", () => {
  const steps = ["Planner (-> Coder)", "Coder"].map((agent) => ({ agent, message: `${agent} speaks.` }));
  const mistake = {
    "run.mistakeStep": 1,
    "run.mistakeAgent": "Planner",
    "run.mistakeReason": "It asked for the wrong year.",
  };

  test.each([
    [
      "first-error",
      { "steps.0.label": { value: -1, note: "Wrong sum." } },
      "processbench",
      { label: 0, final_answer_correct: false },
    ],
    [
      "attribution",
      mistake,
      "who-and-when",
      { mistake_step: "2", mistake_agent: "Planner", mistake_reason: "It asked for the wrong year." },
    ],
    [
      "roles",
      { "steps.0.role": "exploration", "steps.1.role": "decisive" },
      "goldstep",
      { gold: { firstError: null } },
    ],
    [
      "promise-progress",
      { "steps.0.promise": 3, "steps.0.progress": 1, "steps.1.promise": 2, "steps.1.progress": 0 },
      "goldstep",
      { gold: { labels: [null, null] } },
    ],
  ])("%s goes through the gate, agreement and the exports", async (rubric, answers, format, record) => {
    const { slug, path, annotate, review, gold } = await projectWith({
      rubric,
      runs: [textRun("a", 2, { steps })],
    });
    const cells = { ...answers, "run.result": -1 };
    await annotate(cells);
    expect(await review(cells)).toBe("approved");
    expect(Object.keys((await gold())[0].gold.cells).sort()).toEqual(Object.keys(cells).sort());
    const { fields } = await people.lead.get(`${path}/agreement`);
    expect(fields.map(({ all }) => all.percent.value)).toEqual(
      presets[rubric].fields.flatMap(({ compared }) => (compared === false ? [] : 1)),
    );
    expect(jsonLines(await download(server.admin, slug, `?format=${format}`))).toMatchObject([record]);
    expect(parquetTable(await download(server.admin, slug, "?format=parquet")).rows).toHaveLength(2);

    const trl = await server.admin.attempt("GET", `${path}/export?format=trl&zero=true`);
    if (rubric === "first-error") expect(JSON.parse(trl.text).labels).toEqual([false]);
    else expect([trl.status, trl.body.detail]).toEqual([422, expect.stringContaining("needs step labels")]);
    expect(await people.lead.get(path)).toMatchObject({
      guidelinesVersion: 1,
      guidelines: expect.stringContaining("## Hard cases"),
    });
  });

  test("a preset's settings give way to the caller's", async () => {
    const create = (slug, settings) =>
      server.admin.post("/projects", { slug, name: "Maths", rubric: "first-error", settings });
    expect((await create("its-own")).settings.propagation).toBe("first-error");
    expect((await create("told", { propagation: "none" })).settings.propagation).toBe("none");
  });
});

describe("rubric files", () => {
  const text = JSON.stringify(presets.roles, null, 2);
  const upload = (body) => people.annotator.attempt("POST", "/rubric-files", body);

  test("a file is read as Windows saves it, and makes a project", async () => {
    const { body } = await upload(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect(body).toEqual({ rubric: presets.roles, problems: [] });
    const project = await server.admin.post("/projects", { slug: "own", name: "Own", rubric: body.rubric });
    expect(project).toMatchObject({
      rubric: presets.roles,
      rubricVersion: 1,
      guidelines: "",
      guidelinesVersion: 0,
    });
    expect((await server.admin.as().get("/rubric.schema.json")).required).toEqual(["name", "fields"]);
  });

  test.each([
    [text.replace('"roles",', '"roles"'), "line 3, column 3"],
    [text.replace('"name"', "// mine\n"), "JSON has no comments"],
    [Buffer.from(text, "utf16le"), "not UTF-8"],
    ['{"name": "a",\n "fields": [1,\n]}', "line 3, column 1. Look for a comma"],
    ['{"name": None}', "line 1, column 10. Unexpected token 'N'."],
    ["[]", "The top level: This must be an object"],
    [text.replace('"choice"', '"select"'), "fields[0].type (the field “role”): This must be one of"],
  ])("bad file %# is refused with its cause", async (body, cause) => {
    const answer = await upload(body);
    expect([answer.status, answer.body.detail]).toEqual([422, expect.stringContaining(cause)]);
  });

  test("a rubric that makes no sense can be read, to be mended, but not used", async () => {
    const rubric = withFields(presets.roles, choice("step", "role", ["a", "b"]));
    const problem = "fields[2].key (the field “role”): Another field here has the key “role”.";
    expect((await upload(JSON.stringify(rubric))).body.problems).toEqual([problem]);
    const { body } = await server.admin.attempt("POST", "/projects", { slug: "bad", name: "Bad", rubric });
    expect(body.fields).toEqual([{ field: "rubric.fields.2.key", message: problem }]);
  });
});

describe("versions of a rubric", () => {
  test("old work keeps its version until it is queued again, and is then finished under the new one", async () => {
    const { lead, annotator, second } = people;
    const first = withFields(
      presets.ternary,
      choice("run", "tone", ["calm", "rude"]),
      choice("run", "extra", ["x", "y"]),
    );
    const project = await projectWith({
      rubric: first,
      runs: ["gold", "waiting", "untouched"].map((id) => textRun(id, 2)),
    });
    const { slug, path, annotate, review, publish, requeue } = project;
    const old = { ...ternaryCells([1, 1]), "run.tone": { value: "rude", note: "Curt." }, "run.extra": "x" };
    const goldPass = await annotate(old);
    await review(old);
    const waiting = await annotate(old);
    const revisions = () =>
      server.runtime.db.revision.findMany({
        where: { task: { project: { slug } } },
        orderBy: { seq: "asc" },
      });
    const [goldBefore, revisionsBefore] = [await project.gold(), await revisions()];

    const rubric = withFields(
      presets.ternary,
      choice("run", "tone", ["calm", "curt"]),
      choice("step", "tool", ["right", "wrong"]),
    );
    const versions = [
      {
        number: 1,
        differs: "questions",
        unfinished: { tasks: 1, stranded: 0, trusted: 0 },
        gold: { tasks: 1, stranded: 1, trusted: 0 },
      },
    ];
    expect(await lead.post(`${path}/rubric/preview`, { rubric })).toMatchObject({ untouched: 1, versions });
    expect(await publish(rubric, { base: 1, note: "Tools." })).toEqual({ version: 2, moved: 1 });
    expect(await publish(rubric, { base: 1 })).toEqual({ version: 2, moved: 0 });
    expect((await lead.attempt("PUT", `${path}/rubric`, { rubric: first, base: 1 })).body.code).toBe("stale");
    expect(await lead.get(`${path}/rubric/outdated`)).toEqual({ untouched: 0, versions });
    expect(
      (await lead.get(`${path}/rubric/versions/1/tasks`)).tasks.map((task) => task.trajectoryId),
    ).toEqual(["gold", "waiting"]);
    expect(await project.gold()).toEqual(goldBefore);
    expect((await annotator.get(`/passes/${waiting.id}`)).rubric).toEqual(first);
    expect(await noticesOf(annotator, slug)).toEqual([
      "The rubric is now at version 2: its questions have changed.",
    ]);
    const [latest] = (await annotator.get(`${path}/rubric/versions`)).versions;
    expect(latest).toMatchObject({ number: 2, author: "lead", note: "Tools." });
    expect(latest.changes.map(({ text }) => text)).toEqual([
      "Field removed",
      "Value “rude” removed",
      "Value “curt” added",
      "Field added",
    ]);

    expect(await requeue({ versions: [1] })).toEqual({ done: 1, skipped: [], next: null });
    const added = { "run.tone": "curt", "steps.0.tool": "right", "steps.1.tool": "wrong" };
    const again = await project.claim(annotator, "annotator");
    const { cells } = await annotator.get(`/passes/${again.id}`);
    expect([again.id, valuesOf(cells), cells["run.tone"].note]).toEqual([
      waiting.id,
      { ...ternaryCells([1, 1]), "run.tone": null },
      "Curt.",
    ]);
    await complete(annotator, again, added);
    expect(await review({ ...ternaryCells([1, 1]), ...added })).toBe("approved");

    const rows = csvRows(await download(server.admin, slug, "?format=csv"));
    expect(rows.map((row) => [row.rubric_version, row.run_tone, row.run_extra, row.tool])).toEqual([
      ["1", "rude", "x", ""],
      ["1", "rude", "x", ""],
      ["2", "curt", "", "right"],
      ["2", "curt", "", "wrong"],
    ]);
    expect(csvRows(await download(server.admin, slug, "?format=csv&search=waiting"))[0]).not.toHaveProperty(
      "run_extra",
    );
    const { card } = await freeze(server.admin, slug, "mixed");
    for (const part of ["ternary, version 1", "ternary, version 2", "`run.tone`, as in version 1"])
      expect(card).toContain(part);

    // Its only reviewer has seen the labels.
    expect(await requeue({ versions: [1], gold: true })).toMatchObject({ done: 0, skipped: [{ count: 1 }] });
    await project.join(second, "reviewer");
    expect(await requeue({ versions: [1], gold: true })).toMatchObject({ done: 1 });
    expect((await project.gold()).map(({ id }) => id)).toEqual(["waiting"]);
    expect((await annotate(added)).id).toBe(goldPass.id);
    expect(await review({ ...ternaryCells([1, 1]), ...added }, second)).toBe("approved");
    expect(await lead.get(`${path}/rubric/outdated`)).toEqual({ untouched: 0, versions: [] });
    expect((await revisions()).slice(0, revisionsBefore.length)).toEqual(revisionsBefore);
  });

  test("goal answers carry over a rewording, but not a change of the goal's questions", async () => {
    const { annotator, lead } = people;
    const kind = (values) => withFields(presets.ternary, choice("goal", "kind", values));
    const runOf = (id) => textRun(id, 1, { goal: { id: "shared", text: "Find the hours" } });
    const { slug, path, claim, annotate, review, publish, requeue } = await projectWith({
      rubric: kind(["easy", "hard"]),
      runs: ["a", "b", "c"].map(runOf),
    });
    const steps = ternaryCells([1]);
    await annotate({ "goal.kind": "easy", ...steps });
    await review({ "goal.kind": "easy", ...steps });

    await publish({ ...kind(["easy", "hard"]), description: "Reworded." });
    expect((await lead.get(`${path}/rubric/outdated`)).versions).toMatchObject([
      { number: 1, differs: "wording" },
    ]);
    const carried = await annotate(steps);

    await publish(kind(["lookup", "action"]));
    await importRuns(server.admin, slug, [runOf("d")]);
    const fresh = await claim(annotator, "annotator");
    expect(await annotator.get(`/passes/${fresh.id}`)).toMatchObject({
      trajectoryId: "c",
      run: null,
      cells: {},
    });
    await complete(annotator, fresh, { "goal.kind": "lookup", ...steps });

    await requeue({ versions: [2] });
    expect((await annotate(steps)).id).toBe(carried.id);
    expect((await annotate(steps)).trajectoryId).toBe("d");
    expect((await annotator.get(`/passes/${carried.id}`)).cells["goal.kind"].value).toBe("lookup");
    expect(await review({ "goal.kind": "lookup", ...steps })).toBe("approved");
    expect(await review(steps)).toBe("approved");
    const { fields } = await lead.get(`${path}/agreement`);
    expect(fields.filter(({ key }) => key === "kind").map(({ all }) => all.n)).toEqual([1, 1]);

    // A hidden check puts the new questions to the old version of the goal, whose answers it must leave alone.
    const [{ id, goalVersionId }] = await server.runtime.db.task.findMany({
      where: { project: { slug } },
      orderBy: { seq: "asc" },
    });
    await lead.put(`${path}/trusted-tasks`, { ids: [id], use: "check" });
    await lead.patch(`${path}/training`, { checkPercent: 100 });
    await importRuns(server.admin, slug, [runOf("e")]);
    await server.admin.put(`${path}/members/${people.second.id}`, { roles: ["annotator"] });
    const check = await claim(people.second, "annotator");
    await complete(people.second, check, { "goal.kind": "action", ...steps });
    const answers = await server.runtime.db.goalAnswer.findMany({ where: { goalVersionId } });
    expect([check.trajectoryId, ...answers.map(({ firstCells }) => firstCells["goal.kind"].value)]).toEqual([
      "a",
      "easy",
      "easy",
    ]);
  });

  test("a goal gets subgoals when the rubric comes to need them, and is opened when it no longer does", async () => {
    const { annotator, lead } = people;
    const { slug, path, claim, publish, annotate, requeue } = await projectWith({
      workflow: "single",
      runs: ["a", "b", "c"].map((id) => textRun(id, 1)),
    });
    const done = await annotate(ternaryCells([1]));
    await publish(withFields(presets.ternary, choice("subgoal", "met", ["yes", "no"])));
    await lead.post(`/tasks/${done.taskId}/reopen`);
    for (const id of ["a", "b"]) {
      const pass = await claim(annotator, "annotator");
      expect(await annotator.get(`/passes/${pass.id}`)).toMatchObject({
        trajectoryId: id,
        run: null,
        goal: { writable: true },
      });
      await annotator.put(`/passes/${pass.id}/subgoals`, { subgoals: [{ id: "s1", text: "Open the page" }] });
      await annotator.post(`/passes/${pass.id}/reveal`);
      await complete(annotator, pass, { ...ternaryCells([1]), "subgoals.s1.met": "yes" });
    }

    const held = await claim(annotator, "annotator");
    await publish(presets.roles);
    await requeue({ versions: [2] });
    await expect(edit(annotator, held, { "run.result": 1 })).rejects.toThrow("lease-lost");
    expect((await annotate({ "steps.0.role": "decisive", "run.result": 1 })).id).toBe(held.id);

    expect(await lead.get(`${path}/export/summary?format=processbench`)).toMatchObject({
      tasks: 2,
      leftOut: 1,
    });
    expect(jsonLines(await download(server.admin, slug, "?format=processbench")).map(({ id }) => id)).toEqual(
      ["a", "b"],
    );
  });

  test("a pilot's runs and everyone's copies stay on one version, and copies are not counted", async () => {
    const { annotator, lead } = people;
    const { path, claim, publish, requeue } = await projectWith({
      runs: ["a", "b"].map((id) => textRun(id, 1)),
    });
    await lead.post(`${path}/pilot`, { runs: 1 });
    const copy = await claim(annotator, "annotator");
    expect(await publish(presets.roles)).toMatchObject({ moved: 1 });
    expect(await lead.get(`${path}/rubric/outdated`)).toEqual({ untouched: 0, versions: [] });
    expect(await requeue({ versions: [1], gold: true, stranded: true })).toMatchObject({ done: 0 });
    expect(await annotator.get(`/passes/${copy.id}`)).toMatchObject({
      status: "open",
      rubric: { name: "ternary" },
    });
    await lead.post(`${path}/pilot/end`);
    const { versions } = await lead.get(`${path}/rubric/outdated`);
    const { tasks } = await lead.get(`${path}/tasks`);
    const rubrics = await Promise.all(
      tasks.map(async ({ id }) => (await lead.get(`/tasks/${id}/run`)).rubric.name),
    );
    expect([versions, rubrics]).toEqual([[], ["roles", "roles"]]);
  });
});

describe("guidelines", () => {
  test("every save is a version, and of two made from the same one only the first is taken", async () => {
    const { lead, annotator } = people;
    const { slug, path } = await projectWith({});
    const save = (person, text) =>
      person.attempt("PUT", `${path}/guidelines`, { text, base: 1, note: "Repeats." });
    const answers = await Promise.all([save(lead, "One."), save(server.admin, "Other.")]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    const winner = answers[0].status === 200 ? "One." : "Other.";

    for (let time = 0; time < 2; time++)
      expect(await lead.patch(path, { guidelines: "Third." })).toMatchObject({
        guidelines: "Third.",
        guidelinesVersion: 3,
      });
    expect((await annotator.get(`${path}/guidelines/versions`)).versions).toMatchObject([
      { number: 3, author: "lead", note: null },
      { number: 2, note: "Repeats." },
      { number: 1, author: null },
    ]);
    expect(await annotator.get(`${path}/guidelines/versions/3`)).toMatchObject({
      text: "Third.",
      previous: winner,
    });
    for (const number of ["4", "0", "x", "99999999999"])
      expect((await annotator.attempt("GET", `${path}/guidelines/versions/${number}`)).status).toBe(404);
    expect(await noticesOf(annotator, slug)).toEqual(
      [2, 3].map((number) => `The guidelines are now at version ${number}.`),
    );
  });

  test("the migration makes a project's text its version 1", async () => {
    const { db } = server.runtime;
    const folders = (await readdir("prisma/migrations")).map((name) =>
      readFile(`prisma/migrations/${name}/migration.sql`, "utf8"),
    );
    const [backfill] = /INSERT INTO "GuidelineVersion"[^;]+/.exec((await Promise.all(folders)).join("\n"));
    await db.project.create({
      data: { slug: "older", name: "Older", workflow: "single", settings: {}, guidelines: "From before." },
    });
    await db.guidelineVersion.deleteMany();
    await db.$executeRawUnsafe(backfill);
    expect(await server.admin.get("/projects/older/guidelines/versions/1")).toMatchObject({
      text: "From before.",
      author: null,
    });
  });
});
