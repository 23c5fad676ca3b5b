import { makeProject } from "../tests/support/project";
import { ternaryCells, textRun } from "../tests/support/runs";
import { toComparison } from "../tests/support/stages";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

test("a lead finds tasks, acts on many, and reads one's passes", async ({ admin, pageOf }) => {
  const runs = Array.from({ length: 53 }, (_, index) =>
    textRun(`run-${index + 1}`, 3, { policy: { name: index < 3 ? "small" : "large" } }),
  );
  const project = await makeProject(admin, { runs, team: ["annotator", "reviewer"] });
  const { verdict } = await toComparison(project, ternaryCells([1, 1, -1]), ternaryCells([1, 1, 0]));
  await verdict({ conceded: [{ path: "steps.2.label", note: "It is the wrong page." }] });
  const page = await pageOf(await project.add(["lead", "auditor"]));
  const tasks = page.getByRole("table", { name: "Tasks" }).getByRole("link");
  const chips = page.getByRole("group", { name: "Filters" });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  async function addFilter(...choices) {
    await button("Filter").click();
    for (const name of choices) await page.getByRole("option", { name }).click();
  }

  await test.step("the page, search and filters live in the address", async () => {
    await page.goto(`/projects/${project.slug}/tasks`);
    await button("Next page").click();
    await page.reload();
    await expect(page.getByText("51–53 of 53 tasks")).toBeVisible();
    await page.keyboard.type("/run-17\n");
    await expect(tasks).toHaveText([/run-17/]);
    await page.getByLabel("State", { exact: true }).selectOption("Approved");
    await expect(page).toHaveURL(/\?search=run-17&state=approved$/);
    await button("Clear filters").click();
    await expect(tasks).toHaveCount(50);
    await expect(page.getByRole("searchbox")).toHaveValue("");
    await addFilter("Policy", "small");
    await addFilter("Person", "reviewer");
    await expect(chips).toContainText("Person: reviewer");
    await expect(tasks).toHaveCount(1);
    await page.goBack();
    await expect(tasks).toHaveCount(3);
    await expect(page.getByRole("link", { name: "Export these" })).toHaveAttribute(
      "href",
      `/projects/${project.slug}/export?policy=small`,
    );
  });

  await test.step("rows ticked by keyboard get a priority", async () => {
    await page.keyboard.type("jjxjx");
    await button("Set priority").click();
    await expect(dialog).toContainText("This applies to 2 tasks.");
    await page.keyboard.type("7\n");
    await expect(page.getByText("Priority set on 2 tasks")).toBeVisible();
    await page.getByLabel("Sort").selectOption("Highest priority");
    await expect(tasks).toHaveText([/run-2/, /run-3/, /run-1/]);
  });

  await test.step("a label filter warns first", async () => {
    await addFilter("Gold label", "Step label", "Wrong");
    await expect(chips).toContainText("Step label is Wrong on any step");
    await button("Show the tasks").click();
    await expect(tasks).toHaveText([/run-1/]);
    await page.keyboard.type("jx");
    await expectAccessible(page);
    await button("Remove the gold label filter").click();
    await expect(tasks).toHaveCount(3);
  });

  await test.step("a task leads to its neighbours, its passes and back", async () => {
    await page.keyboard.type("jj\n");
    await expect(page.getByRole("list", { name: "History" })).toContainText(
      "changed the priority from 0 to 7",
    );
    await page.keyboard.press("]");
    await expect(page.getByRole("heading", { name: "run-1" })).toBeVisible();
    await page.getByRole("link", { name: "View run and labels" }).click();
    const comparisons = page.getByRole("region", { name: "Comparisons" });
    await expect(comparisons).toContainText("It is the wrong page.");
    await comparisons.getByRole("button", { name: "Step 3: Step label" }).click();
    await expect(page.getByRole("region", { name: "Differs: Step label" })).toContainText(
      /reviewer\s*Neutral/,
    );
    await page.getByRole("link", { name: "Back", exact: true }).click();
    await page.getByRole("link", { name: "Back to the list" }).click();
    await expect(tasks).toHaveText([/run-2/, /run-3/, /run-1/]);
  });

  await test.step("an action on all that match says what it loses and what it left", async () => {
    await button("Clear all").click();
    await expect(tasks).toHaveCount(50);
    await page.getByLabel("Select this page").check();
    await button("Select all 53 that match").click();
    await button("Send to adjudication").click();
    await expect(dialog).toContainText("1 task will leave the gold set.");
    await dialog.getByRole("button", { name: "Send to adjudication" }).click();
    await expect(dialog).toContainText("Sent to adjudication: 1 task");
    await expect(dialog).toContainText("52 tasks: It is not in comparison, rework or gold.");
    expect((await admin.get(`/projects/${project.slug}/tasks?state=adjudication`)).total).toBe(1);
  });
});
