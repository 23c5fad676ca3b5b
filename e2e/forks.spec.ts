import { addEnvironment } from "../tests/support/environment-server";
import { makeProject } from "../tests/support/project";
import { textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

test("a lead forks a run from the explorer, raises its budget, and finds the steps that hurt", async ({
  admin,
  pageOf,
}) => {
  const { slug, lead } = await makeProject(admin, { team: ["lead"], runs: [textRun("a", 2)] });
  // Only at the second step does another action do better.
  const environment = await addEnvironment(
    admin,
    slug,
    ({ body }) => body.step === 0 && { change: { return: 0 } },
  );
  const page = await pageOf(lead);
  await page.goto(`/projects/${slug}/tasks`);
  await page.getByRole("checkbox").last().check();
  await page.getByRole("button", { name: "Fork", exact: true }).click();
  await page.getByLabel("Alternatives").fill("2");
  await expect(page.getByText("2 steps in 1 run: at most 32 calls")).toBeVisible();
  await page.getByLabel("Budget in calls").fill("20");
  await page.getByRole("button", { name: "Start" }).click();

  await expect(page.getByText("It has spent its budget of calls.")).toBeVisible();
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Resume" }).click();
  const rows = page.getByRole("table", { name: "Forked steps", exact: true }).locator("tbody tr");
  await expect(rows).toHaveText([/^2\..*Hurt−1\.00/, /^1\..*Unresolved0\.00/]);
  await expectAccessible(page);
  await rows.first().getByRole("link").click();
  await expect(page).toHaveURL(/\/inspect\/.*step=2&signal=/);
  await environment.close();
});
