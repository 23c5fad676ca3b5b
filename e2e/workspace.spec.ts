import { complete, makeProject } from "../tests/support/project";
import { bookingRun, ternaryCells, textRun } from "../tests/support/runs";
import { toComparison } from "../tests/support/stages";
import { expectAccessible } from "./support/axe";
import { labels, press } from "./support/saving";
import { expect, test } from "./support/test";
import { field, heading, openRun, openWork, writeNote } from "./support/workspace";

test("9 of 10 steps is refused, with the focus on the gap and the draft kept", async ({ admin, pageOf }) => {
  const { page, pass, values, submitted } = await openRun(admin, pageOf, textRun("gap", 10));
  await press(page, ..."111111j1111", "ControlOrMeta+Enter");
  await expect(field(page, "steps.6.label")).toBeFocused();
  await expect(field(page, "steps.6.label").getByRole("alert")).toHaveText("Step label needs an answer.");
  await expect.poll(async () => Object.keys(await values()).length).toBe(10);
  expect((await pass()).submissions).toBe(0);
  await press(page, "2", "Enter");
  await submitted();
});

test("moving the first error never overwrites a recovered mark, and new inheritance is shown", async ({
  admin,
  pageOf,
}) => {
  const { page, values, submitted } = await openRun(admin, pageOf, textRun("moved", 5));
  await press(page, "j", "j", "3");
  await writeNote(page, "Late error");
  await press(page, ..."111kkk", "Backspace", "k", "k", "3");
  await page.keyboard.type("Early error");
  await press(page, "ControlOrMeta+Enter");
  await expect(heading(page)).toHaveText("Step 2");
  await expect(page.getByText("you had not seen it")).toBeVisible();
  await press(page, "e", "Enter");
  await submitted();
  expect(await values()).toEqual({
    "steps.0.label": -1,
    "steps.2.label": null,
    "steps.3.label": 1,
    "steps.4.label": 1,
    "run.result": 1,
  });
});

test("an empty queue says why, and offers skipped tasks", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, { runs: [textRun("only", 0)], team: ["annotator", "reviewer"] });
  const expectReason = async (person, role, reason) => {
    const page = await pageOf(person);
    await page.goto(`/work/${project.slug}/${role}`);
    await expect(page.getByText(reason)).toBeVisible();
    await page.close();
  };
  const { page, submitted } = await openWork(pageOf, project);
  await expectReason(await project.add(["annotator"]), "annotator", "held by others");
  await expectReason(project.reviewer, "reviewer", "Nothing is ready for you yet");
  await press(page, "Shift+S");
  await expect(page.getByText("Only tasks that you skipped are left")).toBeVisible();
  await page.getByRole("button", { name: "Open a skipped task" }).click();
  await expect(heading(page)).toHaveText("The whole run");
  await press(page, "1", "Enter");
  await submitted();
  await expect(page.getByText("No tasks are left")).toBeVisible();
});

test("a person is told that they cannot review their own work", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, { runs: [textRun("own", 1)], team: [] });
  const person = await project.add(["annotator", "reviewer"]);
  await complete(person, await project.claim(person, "annotator"), ternaryCells([1]));
  const page = await pageOf(person);
  await page.goto(`/work/${project.slug}/reviewer`);
  await expect(page.getByText("The waiting tasks need someone else")).toBeVisible();
});

test("rework takes one key a dispute, and a note to keep an answer", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, {
    runs: [textRun("disputed", 5)],
    team: ["annotator", "reviewer"],
  });
  const { verdict } = await toComparison(
    project,
    ternaryCells([1, 1, 1, 1, 1]),
    ternaryCells([1, -1, 1, 0, 1]),
  );
  expect(await verdict({ notes: [{ path: "steps.1.label", note: "See the query." }] })).toBe("rework");
  const { page, pass, values, submitted } = await openWork(pageOf, project);
  await expect(heading(page)).toHaveText("Step 2");
  await expect(page.getByTestId("dispute")).toContainText(/says Wrong.*reads the wrong page.*See the query/);
  await press(page, "r");
  await expect(heading(page)).toHaveText("Step 4");
  await press(page, "a");
  await writeNote(page, "It finds the hours");
  await press(page, "Enter");
  await submitted(2);
  expect(await values()).toEqual({ ...labels(1, -1, 1, 1, 1), "run.result": 1 });
  expect((await pass()).cells).toMatchObject({
    "steps.1.label": { note: "It reads the wrong page." },
    "steps.3.label": { note: "It finds the hours" },
  });
});

test("subgoals are written by keyboard, and each stage passes axe in light and dark", async ({
  admin,
  pageOf,
}) => {
  const run = await bookingRun("unwritten");
  const { page, pass } = await openRun(
    admin,
    pageOf,
    { ...run, goal: { text: run.goal.text } },
    { rubric: "computer-use" },
  );
  await expect(page.getByRole("textbox", { name: "Subgoal 1", exact: true })).toBeFocused();
  await page.keyboard.type("Open the site\nBook it");
  await press(page, "Tab");
  await page.keyboard.type("book a table");
  await press(page, "Tab", "Space", "Escape");
  await expect(page.getByText("Possible phantom")).toHaveCount(1);
  await expectAccessible(page);
  await press(page, ..."555111", "Enter");
  await expect(heading(page)).toHaveText("Step 1");
  expect((await pass()).goal.subgoals).toEqual([
    { id: "s1", text: "Open the site", after: [] },
    { id: "s2", text: "Book it", quote: "book a table", after: ["s1"] },
  ]);
  await press(page, "Space", "4");
  await expectAccessible(page);
});

test("every step has a link, and the palette runs a command", async ({ admin, pageOf }) => {
  const { page } = await openRun(admin, pageOf, textRun("linked", 5));
  await press(page, "j", "j");
  await expect(page).toHaveURL(/step=3/);
  await page.reload();
  await expect(heading(page)).toHaveText("Step 3");
  await press(page, "ControlOrMeta+k");
  await page.getByRole("combobox").fill("previous step");
  await press(page, "Enter");
  await expect(heading(page)).toHaveText("Step 2");
});

test("the next task starts clean, with the panes and snippets as they were left", async ({
  admin,
  pageOf,
}) => {
  const runs = [await bookingRun("first"), await bookingRun("second")];
  const { page, submitted } = await openWork(pageOf, await makeProject(admin, { runs, team: ["annotator"] }));
  const splitter = page.getByRole("separator", { name: "Width of steps" });
  await splitter.press("End");
  await splitter.blur();
  // The snippet is kept before the page has been told again who is signed in.
  await page.evaluate(() => {
    const [send, held] = [window.fetch, new Promise((release) => (window["release"] = release))];
    window.fetch = async (...args) => (String(args[0]).endsWith("/me") && (await held), send(...args));
  });
  await press(page, "3");
  await page.keyboard.type("Wrong site");
  await press(page, "ControlOrMeta+s");
  await Promise.all([page.waitForResponse("**/api/v1/me"), page.evaluate(() => window["release"]())]);
  await expect(page.getByText("Kept as a snippet")).toBeVisible();
  await press(page, "Enter", "e", "3", ..."kkkk", "z", "s");
  await expect(page.getByText("Range from step 1")).toBeVisible();
  await press(page, "ControlOrMeta+Enter");
  await submitted();

  await expect(page.getByRole("heading", { level: 1 })).toContainText("second");
  await expect(
    page.getByRole("region", { name: "Steps" }).getByRole("img", { name: "Not labelled" }),
  ).toHaveCount(4);
  await expect(page.getByText("Range from step")).toBeHidden();
  await expect(page.getByRole("button", { name: "Zoom to the target" })).toBeVisible();
  // The first task's "carries to the end" must not spare this one's inherited steps.
  await press(page, "3", "ArrowDown", "Enter");
  await expect(page.locator("textarea")).toHaveValue("Wrong site");
  await press(page, "Enter");
  await expect(heading(page)).toHaveText("Step 2");
  await expect(page.getByRole("navigation", { name: "Stages" })).toContainText("Steps2/4");

  await page.reload();
  await expect(splitter).toHaveAttribute("aria-valuenow", "420");
});
