import { complete, makeProject } from "../tests/support/project";
import { bookingCells, bookingRun, ternaryCells, textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

const correct = (steps) => Array(steps).fill(1);
const standing = (page) => page.getByRole("status", { name: "Standing" });
const row = (page, name) => page.getByRole("listitem", { name, exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const expectSelected = (page, name) => expect(row(page, name)).toHaveAttribute("aria-current", "true");
const expectState = (lead, { taskId }, state) =>
  expect.poll(async () => (await lead.get(`/tasks/${taskId}`)).state).toBe(state);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function label(project, role, cells, person = project[role]) {
  const pass = await project.claim(person, role);
  await complete(person, pass, cells);
  return pass;
}

/** The next task, labelled twice. Gives the reviewer's pass. */
async function review(project, first, second, annotator = project.annotator) {
  await label(project, "annotator", first, annotator);
  return label(project, "reviewer", second);
}

async function dispute(project, first, second, annotator?) {
  const pass = await review(project, first, second, annotator);
  await project.reviewer.post(`/passes/${pass.id}/verdict`, { note: "We read the page differently." });
  return pass;
}

async function openComparison(pageOf, project, role, pass) {
  const page = await pageOf(project[role]);
  await page.goto(`/work/${project.slug}/${role}?pass=${pass.id}`);
  await expect(standing(page)).toBeVisible();
  return page;
}

test("one reason concedes a root with what follows from it, and the gate follows", async ({
  admin,
  pageOf,
}) => {
  const project = await makeProject(admin, { runs: [textRun("long", 19)], team: ["annotator", "reviewer"] });
  const pass = await review(
    project,
    ternaryCells([1, -1, null, -1, ...correct(15)]),
    ternaryCells([...correct(18), 0]),
  );
  const page = await openComparison(pageOf, project, "reviewer", pass);
  await expect(standing(page)).toContainText("4 of 19 step labels differ, 21.1%");
  await expect(row(page, "Step 2: Step label").getByRole("group", { name: "Annotator" })).toContainText(
    "It reads the wrong page.",
  );
  await expect(
    page.getByRole("img", { name: "Disputed. Step label: Annotator Wrong, You Correct" }),
  ).toHaveCount(3);

  await press(page, "a", "Enter");
  await expect(page.getByRole("textbox")).toHaveAttribute("aria-invalid", "true");
  await page.keyboard.type("I misread it.");
  await page.reload();
  await expectSelected(page, "Step 2: Step label");
  await press(page, "a");
  await expect(page.getByRole("textbox")).toHaveValue("I misread it.");
  await expectAccessible(page);
  await press(page, "Enter");
  await expectSelected(page, "Step 19: Step label");
  await expect(standing(page)).toHaveText(
    "1 of 19 step labels differ, 5.3%: over 5%, so this goes back for rework.",
  );
  await expect(button(page, "Send back for rework")).toBeVisible();

  await press(page, "Control+z");
  await expect(standing(page)).toContainText("4 of 19");
  await press(page, "Control+Shift+z");
  await page.reload();
  await expect(row(page, "Step 4: Step label")).toContainText("Conceded with step 2");
  await press(page, "j", "j", "j", "a", "ArrowUp", "Enter");
  await expect(button(page, "Approve")).toBeVisible();
  await press(page, "Enter");
  await expectState(admin, pass, "approved");
  const { rows } = await project.reviewer.get(`/passes/${pass.id}/comparison`);
  expect(rows.filter(({ concession }) => concession === "I misread it.").map(({ path }) => path)).toEqual(
    [1, 2, 3, 18].map((step) => `steps.${step}.label`),
  );
  await expect
    .poll(() => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("verdict"))))
    .toEqual([]);

  await page.goto(`/work/${project.slug}/reviewer?pass=${pass.id}`);
  await expect(standing(page)).toContainText("read-only");
  await expect(row(page, "Step 2: Step label")).toContainText("Conceded: I misread it.");
  await expect(button(page, "Keep mine")).toHaveCount(0);
});

test("Enter shows each difference before it sends, and remarks reach the annotator", async ({
  admin,
  pageOf,
}) => {
  const runs = [textRun("differs"), textRun("same")];
  const project = await makeProject(admin, {
    runs,
    settings: { allowConcessions: false },
    team: ["annotator", "reviewer"],
  });
  const pass = await review(project, ternaryCells([1, 1, 1]), ternaryCells([0, 0, 1], 0));
  const page = await openComparison(pageOf, project, "reviewer", pass);
  await press(page, "a");
  await expect(page.getByRole("textbox")).toHaveCount(0);
  await press(page, "n");
  await page.keyboard.type("It found nothing.");
  await press(page, "Enter", "r", "Enter");
  await expectSelected(page, "Run: Final result");
  await expectState(admin, pass, "comparing");

  await page.route("**/verdict", (route) => route.abort(), { times: 1 });
  await press(page, "Enter");
  await expect(page.getByText("This was not sent.")).toBeVisible();
  await press(page, "Enter");
  await expectState(admin, pass, "rework");
  await expect(standing(page)).toBeHidden();
  const rework = await project.claim(project.annotator, "annotator");
  const { disputes } = (await project.annotator.get(`/passes/${rework.id}`)).rework;
  expect(disputes.map(({ remark }) => remark)).toEqual(["It found nothing.", undefined, undefined]);

  await complete(project.annotator, rework, ternaryCells([0, 0, 1], 0));
  await page.goto(`/work/${project.slug}/reviewer?pass=${pass.id}`);
  await expect(standing(page)).toHaveText("Nothing is disputed, so this is approved.");
  await press(page, "Enter");
  await expectState(admin, pass, "approved");
});

test("a reviewer sees the annotator's region and text evidence, and not their name", async ({
  admin,
  pageOf,
}) => {
  const project = await makeProject(admin, {
    rubric: "computer-use",
    runs: [await bookingRun("booking")],
    team: ["reviewer"],
  });
  const annotator = await project.add(["annotator"], "First labeller");
  const region = (image) => ({
    kind: "region",
    step: 2,
    image,
    box: { x: 0.25, y: 0.5, width: 0.5, height: 0.25 },
  });
  const quote = { kind: "text", step: 2, part: "reasoning", quote: "I confirm" };
  const pass = await review(
    project,
    {
      ...bookingCells,
      "steps.2.label": { value: -1, note: "It ignores the banner.", evidence: [region("after"), quote] },
    },
    {
      ...bookingCells,
      "steps.0.label": 0,
      "steps.2.label": { value: 0, note: "The site failed.", evidence: [region("before")] },
    },
    annotator,
  );
  const page = await openComparison(pageOf, project, "reviewer", pass);
  const regions = page.getByTestId("evidence-region");
  await expect(regions).toHaveCount(0);
  await press(page, "j");
  await expect(regions).toHaveCount(2);
  await expect
    .poll(() => page.evaluate(() => [...(CSS.highlights.get("evidence") ?? [])].map(String)))
    .toEqual(["I confirm"]);

  await press(page, "e");
  await expect(regions).toHaveCount(1);
  await expect(page.getByTestId("screenshot")).toHaveAttribute("alt", "The screen after step 3");
  const [image, drawn] = await Promise.all([
    page.getByTestId("screenshot").boundingBox(),
    regions.boundingBox(),
  ]);
  expect((drawn.x - image.x) / image.width).toBeCloseTo(0.25);
  expect((drawn.y - image.y) / image.height).toBeCloseTo(0.5);

  await press(page, "s");
  await expect(row(page, "Subgoal 3: Status")).toContainText("The booking page is broken.");
  await expect(page.locator("body")).not.toContainText(annotator.name);
  await press(page, "Control+Enter");
  await expectState(admin, pass, "rework");
});

test("an auditor compares with gold, and is told what the finding does", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, { runs: [textRun("audited")], settings: { auditOneIn: 1 } });
  await dispute(project, ternaryCells([1, 1, 1]), ternaryCells([1, 1, 1]));
  const pass = await label(project, "auditor", ternaryCells([1, 0, 1]));
  const page = await openComparison(pageOf, project, "auditor", pass);
  await expect(row(page, "Step 2: Step label").getByRole("group", { name: "Gold" })).toHaveText("Correct");
  await expect(standing(page)).toContainText(
    "1 of 4 answers differ, 25%: over 5%, so the audit disagrees with the gold.",
  );
  await expect(standing(page)).toContainText("The task leaves gold until a lead has ruled on it.");
  await expect(button(page, "Concede")).toHaveCount(0);
  await press(page, "Enter");
  await expectState(admin, pass, "adjudication");
});

test("a lead rules by keyboard, answers what a ruling makes apply, and goes on to the next", async ({
  admin,
  pageOf,
}) => {
  const runs = [await bookingRun("first"), await bookingRun("second")];
  const project = await makeProject(admin, { rubric: "computer-use", runs, settings: { reworkRounds: 0 } });
  const first = await dispute(project, bookingCells, {
    ...bookingCells,
    "steps.0.label": 0,
    "steps.1.label": 0,
    "steps.2.label": 1,
  });
  const second = await dispute(project, bookingCells, bookingCells);
  await project.lead.post(`/tasks/${second.taskId}/escalate`);
  const page = await pageOf(project.lead);
  await page.goto(`/inspect/${first.taskId}`);
  await expect(standing(page)).toContainText("3 answers still need a ruling.");
  await expect(page.getByText("We read the page differently.")).toBeVisible();
  await expectAccessible(page);

  await press(page, "a", "n");
  await page.keyboard.type("Only a look.");
  await press(page, "Enter", "r", "3", "s");
  await expect(standing(page)).toContainText("Nothing is open.");
  await row(page, "Subgoal 2: Status").click();
  await press(page, "2");
  await expectSelected(page, "Subgoal 2: Cause");
  await page.reload();
  await expect(standing(page)).toContainText("1 answer still needs a ruling.");
  await press(page, "Enter");
  await expectSelected(page, "Subgoal 2: Cause");
  await press(page, "2", "Enter");

  await expect(page).toHaveURL(new RegExp(second.taskId));
  await expect(standing(page)).toContainText("There is no second opinion.");
  await expectSelected(page, "Goal: Clarity");
  await press(page, "4", "Enter");
  await expect(page).toHaveURL(/\/inbox$/);
  const [ruled, overruled] = (await project.gold()).map(({ gold }) => gold);
  expect(ruled.labels).toEqual([1, 0, -1, -1]);
  expect(ruled.cells["steps.1.label"].note).toBe("Only a look.");
  expect(ruled.cells["subgoals.s2.cause"].value).toBe("controllable");
  expect(overruled.cells["goal.clarity"].value).toBe(4);
});

test("a lead who worked on a task is told why they cannot adjudicate it", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, {
    runs: [textRun("own")],
    settings: { reworkRounds: 0 },
    team: ["lead", "reviewer"],
  });
  const involved = await project.add(["lead", "annotator"]);
  const pass = await dispute(project, ternaryCells([1, 1, 1]), ternaryCells([1, 0, 1]), involved);
  const page = await pageOf(involved);
  await page.goto(`/inspect/${pass.taskId}`);
  await expect(standing(page)).toContainText("You worked on this task, so another lead adjudicates it.");
  await press(page, "a");
  await expect(row(page, "Step 2: Step label")).toContainText("Open");
  await expect(button(page, "Approve")).toHaveCount(0);
});

test("a lead browses labels, after a warning if they also label, and never while blind", async ({
  admin,
  pageOf,
}) => {
  const runs = [
    { ...(await bookingRun("gold")), metadata: { batch: "pilot-seven" } },
    await bookingRun("open"),
  ];
  const project = await makeProject(admin, { rubric: "computer-use", runs });
  const pass = await dispute(project, bookingCells, {
    ...bookingCells,
    "steps.0.coherence": { value: 4, note: "Terse." },
  });
  const page = await pageOf(project.lead);
  await page.goto(`/inspect/${pass.taskId}`);
  await expect(page.getByRole("group", { name: "Process score" })).toContainText("0.8");
  await expect(page.getByRole("group", { name: "Outcome" })).toContainText("No");
  await expect(page.getByText("pilot-seven")).toBeVisible();
  await expect(page.getByText("Terse.")).toBeHidden();
  await press(page, "s", "s");
  await expect(page.getByText("Terse.")).toBeVisible();
  await expectAccessible(page);

  const labeller = await project.add(["lead", "annotator", "auditor"]);
  const other = await pageOf(labeller);
  await other.goto(`/inspect/${pass.taskId}`);
  await expect(button(other, "Show labels")).toBeVisible();
  await expect(other.getByText("pilot-seven")).toBeHidden();
  await press(other, "y");
  await expect(other.getByText("pilot-seven")).toBeVisible();

  const blind = await project.claim(labeller, "annotator");
  await expect(complete(labeller, blind, { ...bookingCells, "run.outcome": null })).rejects.toThrow("422");
  await other.goto(`/inspect/${blind.taskId}`);
  await expect(other.getByText("You hold an open blind pass")).toBeVisible();
});
