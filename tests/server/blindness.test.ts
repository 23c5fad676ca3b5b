import { expect, test } from "vitest";
import { complete, edit, makeProject } from "../support/project";
import { bookingCells, bookingRun, goalCells, ternaryCells, textRun } from "../support/runs";
import { toApproved } from "../support/stages";
import { withServer } from "./harness";

const server = withServer();
const clean = ternaryCells([1, 1, 1]);

test("a lead who also reviews is warned, and once shown the labels is never given the blind pass", async () => {
  const { annotator, ...project } = await makeProject(server.admin, {
    runs: [textRun("run")],
    team: ["annotator"],
  });
  const lead = await project.add(["lead", "reviewer"]);
  const pass = await project.claim(annotator, "annotator");
  await complete(annotator, pass, clean);
  expect((await lead.attempt("GET", `/tasks/${pass.taskId}/labels`)).body).toMatchObject({
    status: 409,
    code: "would-expose",
  });

  // A draft whose lease is gone is no way round it either.
  const review = await project.claim(lead, "reviewer");
  await lead.post(`/passes/${review.id}/skip`);
  expect((await lead.get(`/tasks/${pass.taskId}/labels?acknowledge=true`)).revisions).toHaveLength(1);
  expect(await project.claim(lead, "reviewer", { skipped: true })).toBeNull();
  expect((await lead.attempt("POST", `/tasks/${pass.taskId}/reassign`, { userId: lead.id })).status).toBe(
    403,
  );
});

test("an export leaves out the task that its caller is auditing, says so, and exposes them to the rest", async () => {
  const project = await makeProject(server.admin, {
    runs: [textRun("a"), textRun("b")],
    settings: { auditOneIn: 1 },
    team: ["annotator", "reviewer"],
  });
  const lead = await project.add(["lead", "auditor"]);
  await toApproved(project, clean);
  await toApproved(project, clean);
  const audit = await project.claim(lead, "auditor");
  expect(
    (await lead.attempt("GET", `/projects/${project.slug}/export`)).headers.get("goldstep-withheld"),
  ).toBe("1");
  expect((await project.gold(lead)).map(({ id }) => id)).toEqual(["b"]);
  expect((await lead.get(`/projects/${project.slug}/agreement`)).tasks).toBe(1);
  await complete(lead, audit, clean);
  await lead.post(`/passes/${audit.id}/verdict`);
  expect(await project.claim(lead, "auditor")).toBeNull();
});

test("goal cells on a goal's other runs are withheld from a lead who has yet to judge it", async () => {
  const runs = [await bookingRun("a", "book"), await bookingRun("b", "book")];
  const project = await makeProject(server.admin, {
    rubric: "computer-use",
    runs,
    team: ["annotator", "reviewer"],
  });
  const lead = await project.add(["lead", "annotator"]);
  const { taskId } = await toApproved(project, bookingCells);
  const pass = await project.claim(lead, "annotator");
  const statuses = () =>
    Promise.all(
      ["labels", "steps/0"].map(
        async (part) => (await lead.attempt("GET", `/tasks/${taskId}/${part}`)).status,
      ),
    );
  expect(await statuses()).toEqual([403, 403]);
  await edit(lead, pass, goalCells);
  await lead.post(`/passes/${pass.id}/reveal`);
  expect(await statuses()).toEqual([200, 200]);
});

test("a reviewer is not told who annotated, nor the ids and policy where the project hides them", async () => {
  const runs = [
    textRun("run-that-failed", 3, {
      goal: { text: "Find it" },
      policy: { name: "weak-model" },
      reward: 0.123456,
      steps: textRun("x").steps,
    }),
  ];
  const { annotator, reviewer, ...project } = await makeProject(server.admin, {
    runs,
    settings: { hideIdentifiers: true },
    team: ["annotator", "reviewer"],
  });
  await complete(annotator, await project.claim(annotator, "annotator"), clean);
  const pass = await project.claim(reviewer, "reviewer");
  const submitted = await complete(reviewer, pass, clean);
  const paths = [
    `/passes/${pass.id}`,
    `/passes/${pass.id}/comparison`,
    `/tasks/${pass.taskId}`,
    `/projects/${project.slug}/queues`,
  ];
  const sent = JSON.stringify([pass, submitted, await Promise.all(paths.map((path) => reviewer.get(path)))]);
  expect(
    ["run-that-failed", "weak-model", "0.123456", annotator.id, annotator.email].filter((secret) =>
      sent.includes(secret),
    ),
  ).toEqual([]);
});

test.each([
  ["export/summary?label=steps.*.label%3D-1", true],
  ["export/summary?format=who-and-when", true],
  ["releases/preview?disagreement=any", true],
  ["export?label=steps.*.label%3D-1", false],
])("the count of %s rules a lead out of the audit, even where nothing matches", async (path, warns) => {
  const project = await makeProject(server.admin, {
    runs: [textRun("a")],
    settings: { auditOneIn: 1 },
    team: ["annotator", "reviewer"],
  });
  await toApproved(project, ternaryCells([1, 1, 1]));
  const [looker, other] = [await project.add(["lead", "auditor"]), await project.add(["lead", "auditor"])];
  const count = (who, more = "") => who.attempt("GET", `/projects/${project.slug}/${path}${more}`);
  if (warns) expect((await count(other)).body.code).toBe("would-expose");
  expect((await count(looker, warns ? "&acknowledge=true" : "")).status).toBe(200);
  expect(await project.claim(looker, "auditor")).toBeNull();
  expect(await project.claim(other, "auditor")).not.toBeNull();
});
