import { complete, edit, importRuns, makeProject } from "../tests/support/project";
import { bookingRun, goalCells, ternaryCells, textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

const runs = (count) => Array.from({ length: count }, (_, index) => textRun(`run-${index + 1}`));

async function review(project, first, second = first) {
  const annotation = await project.claim(project.annotator, "annotator");
  await complete(project.annotator, annotation, ternaryCells(first));
  const pass = await project.claim(project.reviewer, "reviewer");
  await complete(project.reviewer, pass, ternaryCells(second));
  await project.reviewer.post(`/passes/${pass.id}/verdict`, {});
  return annotation;
}

test("home and the overview show waiting work, progress, agreement and audits", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, { runs: runs(4) });
  await review(project, [1, 1, 1]);
  const rework = await review(project, [1, -1, null], [1, -1, 0]);

  const annotator = await pageOf(project.annotator);
  await annotator.goto("/");
  await expect(annotator.getByText("2 tasks available")).toBeVisible();
  await expect(annotator.getByRole("link", { name: /^Rework/ })).toHaveAttribute(
    "href",
    `/work/${project.slug}/annotator?pass=${rework.id}`,
  );
  await expectAccessible(annotator);
  await annotator.goto(`/projects/${project.slug}`);
  await expect(annotator.getByText("1 of 4 tasks in gold")).toBeVisible();
  await expect(annotator.getByRole("heading", { name: "Agreement" })).toHaveCount(0);

  const lead = await pageOf(project.lead, { colorScheme: "dark" });
  await lead.goto(`/projects/${project.slug}`);
  const rows = lead.getByRole("table", { name: "Agreement per field" }).getByRole("row");
  await expect(rows.filter({ hasText: "83.3%" })).toContainText("2 goals");
  await expect(rows.filter({ hasText: "without inherited" }).getByRole("cell").first()).toHaveText(/^5/);
  await expect(rows.last()).toContainText("undefined");
  await expect(lead.getByText("Every rating is the same")).toBeVisible();
  await expect(rows.first().getByRole("columnheader")).toHaveCount(5);
  await lead.getByRole("button", { name: "All fields and statistics" }).click();
  await expect(rows.first().getByRole("columnheader")).toHaveCount(9);
  await expectAccessible(lead);

  const draw = lead.getByRole("button", { name: "Draw from the remainder" });
  await draw.click();
  await expect(lead.getByText("Drew 1 audit from 1 approval")).toBeVisible();
  await expect(draw).toBeDisabled();

  await lead.getByRole("link", { name: "Rework 1" }).click();
  await expect(lead.getByRole("table", { name: "Tasks" }).getByRole("link")).toHaveText([/run-2/]);
});

test("an empty project leads to import, and one person alone sees no review", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, { workflow: "single", team: ["lead"] });
  const page = await pageOf(project.lead);
  await page.goto(`/projects/${project.slug}`);
  await expect(page.getByRole("link", { name: "Import runs" })).toHaveAttribute(
    "href",
    `/projects/${project.slug}/import`,
  );

  await importRuns(admin, project.slug, runs(1));
  await page.reload();
  await expect(page.getByText("0 of 1 task in gold")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/review|agreement|audit/i);
  await expect(page.getByText("Nobody is an annotator.")).toBeVisible();

  await page.getByRole("link", { name: "Tasks", exact: true }).click();
  await page.getByRole("link", { name: "Freeze a release" }).click();
  await expect(page.getByRole("dialog")).toContainText("There is no gold to release yet.");
});

test("a lead reassigns, archives and restores a task, unless blind on it", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, { runs: runs(1), team: ["lead", "annotator"] });
  const both = await project.add(["annotator", "lead"]);
  const { taskId } = await project.claim(project.annotator, "annotator");
  const address = `/projects/${project.slug}/tasks/${taskId}`;
  const page = await pageOf(project.lead);
  const history = page.getByRole("list", { name: "History" });
  const dialog = page.getByRole("dialog");
  await page.goto(address);
  await expect(history).toContainText("annotator took the annotation");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Reassign" }).click();
  await dialog.getByRole("button", { name: "Reassign" }).click();
  await expect(history).toContainText("lead gave the annotation to annotator and lead");

  const blind = await pageOf(both);
  await blind.goto(address);
  await expect(blind.getByText("Hidden while you label it")).toBeVisible();

  await page.getByRole("button", { name: "Archive" }).click();
  await expect(dialog).toContainText("annotator and lead can no longer finish their draft.");
  expect((await admin.get(`/tasks/${taskId}`)).state).toBe("annotating");
  await dialog.getByRole("button", { name: "Archive" }).click();
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(history).toContainText("lead restored the task");
  expect((await admin.get(`/tasks/${taskId}`)).state).toBe("queued");
});

test("the inbox gives each task its next action", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, {
    runs: [...runs(2), textRun("goalless", 2, { goal: { text: "" } })],
    settings: { reworkRounds: 0 },
    team: ["lead", "annotator", "reviewer"],
  });
  const disputed = await review(project, [1, 1, 1], [1, 0, 1]);
  const flagged = await project.claim(project.annotator, "annotator");
  await project.annotator.post(`/passes/${flagged.id}/flag`, { reason: "<b>The log</b> is cut off" });

  const page = await pageOf(project.lead);
  await page.goto("/");
  await page.getByRole("link", { name: "Open inbox" }).click();
  await expect(page.getByRole("link", { name: "Adjudicate" })).toHaveAttribute(
    "href",
    `/inspect/${disputed.taskId}`,
  );
  await expect(page.getByRole("region", { name: "Flagged" })).toContainText("<b>The log</b> is cut off");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Restore" }).click();
  await page.getByLabel("Goal of goalless").fill("Find the phone number");
  await page.getByRole("button", { name: "Save goal" }).click();
  await expect(page.getByRole("main").getByRole("region")).toHaveCount(1);
  const { tasks } = await admin.get(`/projects/${project.slug}/tasks?state=queued`);
  expect(tasks.map(({ goal }) => goal)).toEqual([
    "Find the opening hours for run-2",
    "Find the phone number",
  ]);

  await admin.delete(`/projects/${project.slug}/members/${project.annotator.id}`);
  await page.reload();
  await expect(page.getByRole("region", { name: "Stuck" }).getByRole("listitem")).toHaveCount(2);
});

test("a lead keeps a challenged subgoal list, and later revises it", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, {
    rubric: "computer-use",
    runs: [await bookingRun("booking")],
    team: ["lead", "annotator"],
  });
  const pass = await project.claim(project.annotator, "annotator");
  await edit(project.annotator, pass, {
    ...goalCells,
    "goal.subgoalsComplete": { value: false, note: "No party size." },
  });
  await project.annotator.post(`/passes/${pass.id}/reveal`);

  const page = await pageOf(project.lead);
  const goal = async () => (await admin.get(`/tasks/${pass.taskId}`)).detail.goal;
  await page.goto(`/projects/${project.slug}/inbox`);
  await page.getByRole("link", { name: "Review the list" }).click();
  await expect(page.getByText("Someone found fault with this subgoal list")).toBeVisible();
  await page.getByRole("button", { name: "Keep the list" }).click();
  await expect.poll(goal).toMatchObject({ version: 1, challenged: false });

  await page.getByRole("button", { name: "Edit goal and subgoals" }).click();
  await page.getByLabel("Subgoal 2", { exact: true }).fill("Pick day, time and party size");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Save and start again" }).click();
  await expect(page.getByText("Version 2")).toBeVisible();
  expect((await goal()).subgoals[1]).toMatchObject({
    id: "s2",
    text: "Pick day, time and party size",
    after: ["s1"],
  });
});
