import { withBetterActions } from "../lib/domain/rubric/better";
import { ternary } from "../lib/domain/rubric/presets/ternary";
import { addEnvironment } from "../tests/support/environment-server";
import { complete, makeProject } from "../tests/support/project";
import { ternaryCells, textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

const BETTER = JSON.stringify({ actions: [{ type: "open", args: { page: "contact" } }] });

test("a lead forks a step with its better action, opens a branch, and takes a job past its budget and a fault", async ({
  admin,
  pageOf,
}) => {
  const { slug, annotator, add, claim } = await makeProject(admin, {
    rubric: withBetterActions(ternary, true),
    runs: [textRun("a", 3, { reward: 0 })],
    team: ["annotator"],
  });
  const pass = await claim(annotator, "annotator");
  await complete(annotator, pass, { ...ternaryCells([1, -1, null]), "steps.1.better": BETTER });
  const environment = await addEnvironment(admin, slug);
  const page = await pageOf(await add(["lead", "reviewer"]));
  const effect = page.getByRole("region", { name: "Effect" });
  const dialog = page.getByRole("dialog");

  await page.goto(`/inspect/${pass.taskId}?step=2&signal=deleted`);
  await expect(page.getByText("Seeing the labels rules you out")).toBeVisible();
  await expect(effect).toBeHidden();
  await page.keyboard.press("y");
  await expect(effect).toContainText("Not forked");
  await page.keyboard.press("c");
  await expect(dialog.getByRole("checkbox", { name: /step 2: Open: contact/ })).toBeChecked();
  await dialog.getByLabel("Alternatives").fill("1");
  await dialog.getByRole("button", { name: "Start" }).click();

  await expect(effect).toContainText(/Hurt.*−1\.00.*Promise 0\.00/);
  await expect(effect.getByRole("button", { name: /^Given Open: contact/ })).toContainText("4 × 1.00");
  await expect(
    page
      .getByTestId("rail-step")
      .nth(1)
      .getByRole("img", { name: /^Forked/ }),
  ).toBeVisible();
  await expect(page.getByLabel("Labels to show").getByRole("option")).toHaveCount(1);
  await expectAccessible(page);

  await page.keyboard.press("w");
  const [original, branch] = ["Original", "Branch"].map((name) => dialog.getByRole("region", { name }));
  await expect(original).toContainText(/Return 0\.00.*Page 2 may list/);
  await expect(branch).toContainText(/Return 1\.00.*Step 2 of 3/);
  await page.keyboard.press("j");
  await expect(original).toContainText("Page 3 may list");
  await expect(branch).toContainText("Scripted ending.");
  await expectAccessible(page);
  await page.keyboard.press("Shift+S");
  await expect(branch).toContainText(/^Replayed.*Page 3 may list/);
  await page.keyboard.press("Escape");
  await expect(effect).toContainText("Effect of step 2");

  // At the first step no other action does better, and at the third the environment is broken.
  environment.script = ({ body }) => (body.step === 0 ? { change: { return: 0 } } : { text: "<html>" });
  await page.goto(`/projects/${slug}/tasks`);
  await page.getByRole("checkbox").last().check();
  await page.getByRole("button", { name: "Fork", exact: true }).click();
  await dialog.getByLabel("Alternatives").fill("1");
  await expect(dialog).toContainText("3 steps in 1 run: at most 24 calls");
  await dialog.getByLabel("Budget in calls").fill("5");
  await dialog.getByRole("button", { name: "Start" }).click();

  await expect(page.getByText("It has spent its budget of calls.")).toBeVisible();
  await page.getByRole("button", { name: "Resume" }).click();
  await dialog.getByRole("button", { name: "Resume" }).click();
  const rows = page.getByRole("table", { name: "Forked steps", exact: true }).locator("tbody tr");
  await expect(rows).toHaveText([/^2\..*Hurt−1\.00/, /^1\..*Unresolved0\.00/, /^3\..*Failed.*a web page/]);
  await expectAccessible(page);

  environment.script = () => undefined;
  await page.getByRole("button", { name: "Fork 1 failed step again" }).click();
  await dialog.getByLabel("Alternatives").fill("1");
  await dialog.getByRole("button", { name: "Start" }).click();
  await expect(rows.nth(1)).toHaveText(/^3\..*Hurt/);
  await rows.nth(1).getByRole("link").click();
  await expect(effect).toContainText(/Effect of step 3.*Hurt/);
  await environment.close();
});
