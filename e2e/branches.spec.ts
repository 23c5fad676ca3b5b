import { withBetterActions } from "../lib/domain/rubric/better";
import { ternary } from "../lib/domain/rubric/presets/ternary";
import { addEnvironment } from "../tests/support/environment-server";
import { complete, makeProject } from "../tests/support/project";
import { ternaryCells, textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

const BETTER = JSON.stringify({ actions: [{ type: "open", args: { page: "contact" } }] });

test("a lead forks a step with its better action, sees the effect, and opens a branch", async ({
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
  await environment.close();
});
