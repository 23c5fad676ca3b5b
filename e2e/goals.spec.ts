import { readFile } from "node:fs/promises";
import { makeProject } from "../tests/support/project";
import { textRun } from "../tests/support/runs";
import { expect, test } from "./support/test";

test("a lead supplies goals by hand and from the table that the page gives them", async ({
  admin,
  pageOf,
}) => {
  const runs = ["a", "b", "c"].map((id, n) => textRun(id, n + 1, { goal: { text: "" } }));
  const { slug, lead } = await makeProject(admin, { runs, team: ["lead"] });
  const page = await pageOf(lead);
  await page.goto(`/projects/${slug}/import/goals`);
  await page.getByLabel("Goal of a").fill("Buy tea");
  await page.getByRole("button", { name: "Save goal", exact: true }).first().click();
  await expect(page.getByText("2 runs wait for a goal.")).toBeVisible();

  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download one to fill in" }).click();
  const template = await readFile(await (await downloading).path(), "utf8");
  const buffer = Buffer.from(`${template.replaceAll(",,,", ",Pay,,")}d,,Other`);
  await page.getByLabel("Table of goals").setInputFiles({ name: "goals.csv", mimeType: "text/csv", buffer });
  await expect(page.getByRole("row", { name: '4 The project has no run "d".' })).toBeVisible();
  await page.getByRole("button", { name: "Save goals" }).click();
  await expect(page.getByText("No run waits for a goal")).toBeVisible();
  const { tasks } = await lead.get(`/projects/${slug}/tasks`);
  expect(tasks.map(({ goal, state }) => [goal, state])).toEqual(
    ["Buy tea", "Pay", "Pay"].map((goal) => [goal, "queued"]),
  );
});
