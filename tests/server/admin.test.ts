import { describe, expect, test, vi } from "vitest";
import { ADMINISTRATION } from "@/lib/domain/events/types";
import { sentenceOf } from "@/components/admin/event-words";
import { purgeProjectsJob } from "@/lib/server/admin/jobs";
import { purgeProject } from "@/lib/server/admin/purge-project";
import { imageKeys } from "@/lib/server/blobs/store";
import { importJob } from "@/lib/server/imports/jobs";
import { unique } from "../support/client";
import { lines } from "../support/files";
import { complete, edit, freeze, importRuns, makeProject, PASSWORD } from "../support/project";
import { screenshot, ternaryCells, textRun } from "../support/runs";
import { toApproved, toComparison } from "../support/stages";
import { columnsHolding } from "../support/stored";
import { addTrusted, RIGHT, work } from "../support/training";
import { withServer } from "./harness";
import { importTools, PATIENT } from "./import-support";

const METRICS_TOKEN = "a-token-for-the-scraper";
const server = withServer({ GOLDSTEP_METRICS_TOKEN: METRICS_TOKEN, GOLDSTEP_LOG_LEVEL: "silent" });
const imports = importTools(server);
const CELLS = ternaryCells([1, 1, -1]);
const TEAM = ["annotator", "reviewer"];
const RATES = { annotator: { amount: "1.5", per: "task" }, reviewer: { amount: "1", per: "task" } };

const statusOf = async (who, method, path, body?) => (await who.attempt(method, path, body)).status;
const runs = (count) => Array.from({ length: count }, (_, index) => textRun(`run-${index}`));
const events = async (query, who = server.admin) => (await who.get(`/events?limit=200&${query}`)).events;
const promote = (person, admin = true) => server.admin.patch(`/users/${person.id}`, { admin });

async function readPages(path, rows) {
  const all = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await server.admin.get(path + (cursor && `&cursor=${cursor}`));
    all.push(...page[rows]);
    cursor = page.next;
  }
  return all;
}

/** Runs `calls` with the jobs that they send held back. */
async function withoutJobs(calls) {
  const send = vi.spyOn(server.runtime.boss, "send").mockResolvedValue(null);
  return calls().finally(() => send.mockRestore());
}

describe("deactivating", () => {
  test("the last admin and a system account are refused", async () => {
    const { lead } = await makeProject(server.admin, { team: ["lead"] });
    await promote(lead);
    expect(await statusOf(lead, "POST", `/users/${lead.id}/deactivate`)).toBe(409);
    expect(await statusOf(lead, "POST", `/users/${(await server.admin.get("/me")).id}/deactivate`)).toBe(404);
  });

  test("a person's work and pay stay, their tasks move on, and nothing names them", async () => {
    const { admin } = server;
    const { db } = server.runtime;
    const project = await makeProject(admin, { runs: runs(3), team: ["reviewer"] });
    const [earlierName, name] = [unique("Earlier"), unique("Leaver")];
    const leaver = await project.add(["annotator"], earlierName);
    const [team, base] = [{ ...project, annotator: leaver }, `/projects/${project.slug}`];
    await admin.put(`${base}/payroll/rates`, { currency: "USD", rates: RATES });
    await toApproved(team, CELLS);
    await admin.post(`${base}/payroll/periods`);
    await admin.post(`${base}/releases`, { name: "named", names: true });
    const disputed = await toComparison(team, CELLS, ternaryCells([1, 1, 1]));
    const draft = await project.claim(leaver, "annotator");
    await edit(leaver, draft, { "steps.0.label": 1 });
    expect(await disputed.verdict()).toBe("rework");

    // Leads are told of a flagged exercise by name, here under each of two names.
    const school = await makeProject(admin, { team: ["lead"] });
    await addTrusted(admin, school.slug, ["exam", "exam"]);
    await admin.patch(`/projects/${school.slug}/training`, { qualify: true, examTasks: 2 });
    await admin.put(`/projects/${school.slug}/members/${leaver.id}`, { roles: ["annotator"] });
    for (const next of [name, name]) {
      await leaver.post(`/passes/${(await school.claim(leaver, "annotator")).id}/flag`, {
        reason: "Broken.",
      });
      await leaver.patch("/me", { name: next });
    }
    await leaver.post("/tokens", { name: `${name}'s laptop` });
    await db.identity.create({
      data: { issuer: "https://id.example.test", subject: leaver.email, userId: leaver.id },
    });
    const reset = await admin.post(`/users/${leaver.id}/reset`);
    const invite = await admin.post(`${base}/invites`, { email: leaver.email, roles: ["lead"] });
    await admin.put(`${base}/members/${leaver.id}`, { roles: ["annotator", "lead"] });
    const sent = await leaver.post(`${base}/invites`, { email: "private@example.test", roles: ["lead"] });
    expect(await columnsHolding(db, earlierName)).toEqual(["Notice.text"]);
    expect(await columnsHolding(db, name)).toEqual(expect.arrayContaining(["Notice.text", "Event.data"]));

    const text = async (path) => (await admin.attempt("GET", base + path)).text;
    const figures = async () => ({
      gold: await project.gold(),
      agreement: await admin.get(`${base}/agreement`),
      pay: await db.payLine.findMany({ where: { userId: leaver.id } }),
    });
    const before = await figures();
    expect([before.gold.length, before.pay.length]).toEqual([1, 1]);
    const former = await admin.post(`/users/${leaver.id}/deactivate`);

    expect(await figures()).toEqual(before);
    expect((await admin.get(`/tasks/${draft.taskId}`)).state).toBe("queued");
    expect((await admin.get(`/tasks/${disputed.taskId}`)).state).toBe("adjudication");
    const paths = [
      "/export?names=true",
      "/export?format=passes&names=true",
      "/payroll/periods/1/export?rows=people",
      "/quality",
    ];
    const outputs = await Promise.all(paths.map(text));
    for (const output of outputs) expect(output).toContain(former.name);
    for (const word of [earlierName, name, leaver.email]) {
      expect(await columnsHolding(db, word)).toEqual([]);
      expect(outputs.join()).not.toContain(word);
    }

    const nobody = admin.as();
    expect(await statusOf(leaver, "GET", "/me")).toBe(401);
    expect(await statusOf(nobody, "POST", "/tokens", { email: leaver.email, password: PASSWORD })).toBe(401);
    for (const path of [`/resets/${reset.code}`, `/invites/${invite.code}`, `/invites/${sent.code}`])
      expect(await statusOf(nobody, "GET", path)).toBe(404);
    expect(await statusOf(admin, "POST", `/users/${leaver.id}/reset`)).toBe(404);
    expect(await statusOf(admin, "PATCH", `/users/${leaver.id}`, { admin: true })).toBe(404);
    expect(await statusOf(admin, "PUT", `${base}/members/${leaver.id}`, { roles: ["lead"] })).toBe(404);
    expect((await events(`person=${leaver.id}&type=${ADMINISTRATION}`)).map(sentenceOf)[0]).toBe(
      `Admin token deactivated ${former.name}`,
    );

    const { code } = await admin.post(`${base}/invites`, { email: leaver.email, roles: ["annotator"] });
    expect((await nobody.post(`/invites/${code}/accept`, { name, password: PASSWORD })).id).not.toBe(
      leaver.id,
    );
  });

  test("whoever comes back, even twice, is never given a blind pass on their earlier work", async () => {
    const { admin } = server;
    const project = await makeProject(admin, { runs: runs(2), team: ["annotator"] });
    const { email } = project.annotator;
    await work(project, project.annotator, "annotator", CELLS);
    const anothers = await work(project, await project.add(["annotator"]), "annotator", CELLS);

    let { id } = project.annotator;
    for (const name of ["Back", "Back again"]) {
      await admin.post(`/users/${id}/deactivate`);
      expect((await admin.get(`/users?search=${id}`)).users[0].signIn.company).toBe(false);
      const { code } = await admin.post(`/projects/${project.slug}/invites`, { email, roles: ["reviewer"] });
      ({ id } = await admin.as().post(`/invites/${code}/accept`, { name, password: PASSWORD }));
      const back = admin.as((await admin.as().post("/tokens", { email, password: PASSWORD })).token);
      expect((await project.claim(back, "reviewer")).taskId).toBe(anothers.taskId);
    }
  });
});

test("people come whole or in pages, and are searched as text", async () => {
  const project = await makeProject(server.admin, { team: [] });
  const person = await project.add(["lead"], "100% Lead");
  const { users, total, next } = await server.admin.get("/users");
  expect([users.length, next]).toEqual([total, null]);
  expect(await readPages("/users?limit=2", "users")).toEqual(users);
  for (const search of ["%", "0% lEAD", person.email, person.id]) {
    const found = await server.admin.get(`/users?search=${encodeURIComponent(search)}`);
    expect(found.users).toMatchObject([
      { id: person.id, signIn: { password: true, company: false, tokens: 1 } },
    ]);
  }
  expect((await server.admin.get("/users?only=admins")).users.map(({ admin }) => admin)).toEqual([true]);
});

describe("the event log", () => {
  test("is filtered, paged and put into words, and keeps a held task from its holder", async () => {
    const project = await makeProject(server.admin, { runs: runs(2), team: TEAM });
    const { annotator, reviewer } = project;
    const own = `project=${project.slug}`;
    const approved = await toApproved(project, CELLS);
    await promote(reviewer);
    const { taskId } = await work(project, annotator, "annotator", CELLS);

    const all = await events(own);
    expect(await readPages(`/events?limit=3&${own}`, "events")).toEqual(all);
    expect(all.map(sentenceOf)).toEqual(
      expect.arrayContaining([
        "Admin token imported 2 runs",
        "reviewer joined as reviewer",
        "reviewer closed the comparison, which passed the gate",
      ]),
    );
    expect((await events(`${own}&type=verdict`)).map(({ task }) => task.id)).toEqual([approved.taskId]);
    expect(await events(`${own}&type=${ADMINISTRATION}`)).toEqual(all.filter(({ task }) => !task));
    expect(await events(`${own}&person=${annotator.id}`)).toEqual(
      all.filter(({ actor }) => actor?.id === annotator.id),
    );
    expect(sentenceOf((await events(`person=${reviewer.id}`))[0])).toBe("Admin token made reviewer an admin");
    const { at } = all[3];
    expect(await events(`${own}&from=${at}`)).toEqual(all.filter((event) => event.at >= at));
    expect(await events(`${own}&before=${at}`)).toEqual(all.filter((event) => event.at < at));

    const review = await project.claim(reviewer, "reviewer");
    const seen = async () =>
      (
        await Promise.all(
          ["", own, `person=${annotator.id}`, "type=submitted"].map((query) => events(query, reviewer)),
        )
      ).map((list) => [approved.taskId, taskId].map((id) => list.some(({ task }) => task?.id === id)));
    expect(await seen()).toEqual(Array(4).fill([true, false]));
    await complete(reviewer, review, CELLS);
    expect(await seen()).toEqual(Array(4).fill([true, false]));
    await reviewer.post(`/passes/${review.id}/verdict`, { conceded: [] });
    expect(await seen()).toEqual(Array(4).fill([true, true]));
  });

  test("does not give a hidden check away to its holder", async () => {
    const project = await makeProject(server.admin, { team: ["annotator"] });
    const { annotator, slug } = project;
    await addTrusted(server.admin, slug, ["check"]);
    await importRuns(server.admin, slug, runs(1));
    await server.runtime.db.project.update({ where: { slug }, data: { training: { checkPercent: 100 } } });
    const pass = await project.claim(annotator, "annotator");
    const { sourceId } = await server.runtime.db.exercise.findUnique({ where: { taskId: pass.taskId } });
    await promote(annotator);

    const log = async () => (await annotator.attempt("GET", `/events?project=${slug}`)).text;
    expect(await log()).not.toMatch(new RegExp(`${pass.taskId}|${sourceId}|check`));
    await complete(annotator, pass, RIGHT);
    expect(await log()).toContain(pass.taskId);
  });
});

describe("deleting a project", () => {
  const pictured = async (id, ...shades) => ({
    ...textRun(id),
    steps: await Promise.all(
      textRun(id).steps.map(async (step, index) => ({
        ...step,
        before: await screenshot(shades[index] ?? shades[0]),
      })),
    ),
  });
  const remove = (slug) => server.admin.delete(`/projects/${slug}?confirm=${slug}`);

  test("hides it at once, and then leaves no row or file of it, however often the job is cut short", async () => {
    const { admin } = server;
    const { db, blobs } = server.runtime;
    const other = await imports.project();
    await other.send(await pictured("kept", 10));
    const filesBefore = await vi.waitFor(async () => {
      expect((await imports.files()).join()).not.toMatch(/uploads|scratch|partial/);
      return imports.files();
    }, PATIENT);

    const project = await imports.project({ team: TEAM });
    const { slug, annotator, reviewer } = project;
    const { id } = await db.project.findUnique({ where: { slug } });
    await project.send(await pictured("first", 10, 20), ...runs(60));
    await admin.put(`/projects/${slug}/payroll/rates`, { currency: "USD", rates: RATES });
    const { taskId } = await toApproved(project, CELLS);
    await db.overturn.create({ data: { projectId: id, passId: "a-pass", userId: annotator.id, paths: [] } });
    for (const { hash } of await db.trajectoryImage.findMany({ where: { trajectory: { projectId: id } } })) {
      await admin.request("GET", `/tasks/${taskId}/images/${hash}?width=160`);
      const [, thumbnail] = imageKeys(hash);
      expect(await blobs.has(thumbnail)).toBe(true);
      if (filesBefore.join().includes(hash)) await blobs.remove(thumbnail);
    }
    expect((await freeze(admin, slug, "first")).status).toBe("ready");
    await project.preview(await pictured("previewed", 30));
    const draft = await project.claim(annotator, "annotator");
    await promote(reviewer);

    const listed = await admin.get(`/admin/projects?search=${slug}`);
    expect(listed.projects).toMatchObject([{ id, slug, tasks: 61, members: 2 }]);
    expect(await readPages("/admin/projects?limit=2", "projects")).toEqual(
      (await admin.get("/admin/projects")).projects,
    );

    expect(await statusOf(admin, "DELETE", `/projects/${slug}?confirm=another`)).toBe(422);
    const waiting = await withoutJobs(async () => {
      const upload = await project.upload([await pictured("late", 40)]);
      await remove(slug);
      return upload;
    });
    for (const who of [admin, annotator, reviewer]) {
      expect(await statusOf(who, "GET", `/projects/${slug}`)).toBe(404);
      expect(
        (await who.get("/me")).projects.filter((each) => /^~/.test(each.slug) || each.slug === slug),
      ).toEqual([]);
    }
    expect(await statusOf(annotator, "GET", `/passes/${draft.id}`)).toBe(404);
    expect((await events("")).filter((event) => event.task?.id === taskId)).toEqual([]);
    await admin.post("/projects", { slug, name: "The same slug" });
    await importJob.run({ id: waiting.id });
    expect(await db.trajectory.count({ where: { importId: waiting.id } })).toBe(0);

    for (let steps = 1; await db.project.count({ where: { id } }); steps += 3) {
      const batches = purgeProject(id);
      for (let step = 0; step < steps; step++) await batches.next();
    }
    // Task counts and the job queue clear themselves.
    const left = (await Promise.all([id, taskId].map((each) => columnsHolding(db, each)))).flat();
    expect(left.filter((place) => !/^(TaskCount|job)\./.test(place))).toEqual([]);
    expect(await imports.files()).toEqual(filesBefore);
    expect(await other.counts()).toMatchObject({ tasks: 1, goals: 1 });
    expect((await events("type=project.deleted")).map(sentenceOf)).toEqual([
      `Admin token deleted the project “Test project” (${slug})`,
    ]);
  });

  test("keeps an image that an import has read and is about to add", async () => {
    const [doomed, other] = [await imports.project(), await imports.project()];
    await doomed.send(await pictured("old", 50));
    const { blobs, db } = server.runtime;
    const put = blobs.put;
    let deletion;
    // The import finds the image in the store, and then the store loses it.
    vi.spyOn(blobs, "put").mockImplementation(async (key, bytes, options) => {
      await put(key, bytes, options);
      if (!options?.draftOf) return;
      await (deletion ??= remove(doomed.slug).then(
        async () => (await purgeProjectsJob.run({}), blobs.has(options.draftOf)),
      ));
    });
    expect((await other.send(await pictured("new", 50))).status).toBe("done");
    expect(await deletion).toBe(false);
    const { hash } = await db.trajectoryImage.findFirst({ where: { trajectory: { externalId: "new" } } });
    expect(await blobs.has(imageKeys(hash)[0])).toBe(true);
  });

  test("never scans a table, as each foreign key that a deletion follows has an index", async () => {
    const unindexed = await server.runtime.db.$queryRaw`
      SELECT conname::text FROM pg_constraint c WHERE contype = 'f' AND confdeltype IN ('c', 'n')
        AND connamespace = 'public'::regnamespace AND confrelid <> '"User"'::regclass
        AND NOT EXISTS (SELECT 1 FROM pg_index WHERE indrelid = c.conrelid AND indkey[0] = c.conkey[1] AND indpred IS NULL)`;
    expect(unindexed).toEqual([]);
  });
});

describe("jobs and metrics", () => {
  const scrape = async () => (await server.admin.as(METRICS_TOKEN).attempt("GET", "/metrics")).text;

  test("a failed job shows a cause that quotes nothing, and can be run again", async () => {
    const { admin } = server;
    const { boss, db, workers } = server.runtime;
    const { slug } = await makeProject(admin, { team: [] });
    const upload = await withoutJobs(() =>
      admin.post(`/projects/${slug}/imports?name=runs.jsonl`, lines(...runs(1))),
    );
    const broken = vi
      .spyOn(importJob, "run")
      .mockImplementation(async () => void (await db.$queryRaw`SELECT ${"MARKER"}::text::int`));
    const id = await boss.send("import", { id: upload.id }, { retryLimit: 0 });
    workers.get("import").forEach((worker) => boss.notifyWorker(worker));

    const failed = () => admin.get("/jobs?state=failed&queue=import").then(({ jobs }) => jobs);
    await expect
      .poll(failed, PATIENT)
      .toMatchObject([{ id, attempts: 1, project: { slug }, cause: "The database refused a value (22P02)" }]);
    expect(await scrape()).toContain('goldstep_jobs{queue="import",state="failed"} 1\n');
    expect(await scrape()).toMatch(/goldstep_job_runs_total\{queue="import",outcome="failed"\} [1-9]/);

    broken.mockRestore();
    await admin.post(`/jobs/${id}/retry`);
    expect(await statusOf(admin, "POST", `/jobs/${id}/retry`)).toBe(409);
    expect(await statusOf(admin, "POST", "/jobs/nothing/retry")).toBe(404);
    await expect.poll(() => admin.get(`/imports/${upload.id}`), PATIENT).toMatchObject({ status: "done" });
    expect((await events("type=job.retried")).map(sentenceOf)).toEqual([
      "Admin token retried the job “Import runs”",
    ]);
  });

  test("the metrics token reads the metrics and nothing else, and labels hold no address", async () => {
    const scraper = server.admin.as(METRICS_TOKEN);
    expect(await statusOf(scraper, "GET", "/me")).toBe(401);
    expect(await statusOf(server.admin.as(`${METRICS_TOKEN}!`), "GET", "/metrics")).toBe(401);
    for (const path of ["/tasks/MARKER", "/MARKER"]) await server.admin.attempt("GET", path);
    const text = await scrape();
    expect(text).toMatch(/^goldstep_requests_total\{route="GET \/tasks\/\{id\}",status="404"\} [1-9]/m);
    expect(text).toMatch(/^goldstep_request_duration_seconds_bucket\{le="0.25",route="GET \/me"\}/m);
    expect(text).toMatch(/^process_resident_memory_bytes [1-9]/m);
    expect(text).toContain("goldstep_workers_up 1\n");
    expect(/^goldstep_database_connections\{state="active"\} [1-9]/m.test(text)).toBe(
      Boolean(server.runtime.config.databaseUrl),
    );
    expect(text).not.toContain("MARKER");
  });

  test("it is said when no worker takes a waiting job", async () => {
    const { boss, db, workers } = server.runtime;
    for (const queue of workers.keys()) await boss.offWork(queue);
    await boss.send("import", { id: "none" }, { startAfter: new Date(Date.now() - 90_000) });
    await expect
      .poll(async () => {
        await db.$executeRaw`UPDATE pgboss.job SET started_on = started_on - interval '1 minute'`;
        return server.admin.get("/queues");
      }, PATIENT)
      .toMatchObject({ working: false });
    expect(await scrape()).toMatch(/goldstep_job_oldest_wait_seconds\{queue="import"\} (9\d|\d{3})\n/);
  });
});
