import { groupChat, solution } from "../lib/formats/importers/labelled/fixtures/records";
import { importRuns, makeProject } from "../tests/support/project";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

test("a lead adopts a label set, and rules on its partial gold", async ({ admin, pageOf }) => {
  const { slug, lead, gold } = await makeProject(admin, { team: ["lead"] });
  const page = await pageOf(lead);
  await page.goto(`/projects/${slug}/import/labels`);
  await expect(page.getByText("No label sets yet")).toBeVisible();

  await importRuns(admin, slug, [
    groupChat,
    { ...groupChat, question: "", history: groupChat.history.slice(0, 2) },
  ]);
  await importRuns(admin, slug, [solution]);
  await page.reload();
  const card = page.getByRole("region", { name: "Imported labels", exact: true });
  await expect(card.getByRole("listitem")).toContainText(["No goal"]);
  await card.getByRole("button", { name: "Adopt 1 run" }).press("Enter");
  await page.getByRole("button", { name: "Adopt as gold" }).press("Enter");
  await expect(card.getByText("1 run became gold.")).toBeVisible();
  await expect(card.getByRole("definition")).toHaveText(["2", "0", "1", "1"]);
  await expectAccessible(page);

  const { tasks } = await lead.get(`/projects/${slug}/tasks?state=approved`);
  await page.goto(`/inspect/${tasks[0].id}?step=2`);
  await expect(page.getByRole("group", { name: "First error" })).toContainText("Step 2");

  await lead.post(`/tasks/${tasks[0].id}/escalate`);
  await page.reload();
  await page.getByRole("button", { name: "Approve" }).click();
  await expect
    .poll(async () => (await gold()).map((record) => [record.gold.provenance.via, record.gold.labels]))
    .toEqual([["adjudication", [null, -1, null]]]);
});
