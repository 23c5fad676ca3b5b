import { careful, careless, conceding } from "../lib/domain/quality/fixtures/team";
import { makeProject } from "../tests/support/project";
import { simulateTeam } from "../tests/support/simulated-team";
import { expectAccessible } from "./support/axe";
import { expect, onlyIfThorough, test } from "./support/test";

test("the quality page names who needs attention, and opens the steps behind its figures", async ({
  admin,
  pageOf,
}) => {
  onlyIfThorough();
  const project = await makeProject(admin, { team: ["lead"], settings: { reworkRounds: 0, auditOneIn: 0 } });
  const workers = [
    careful("annotator 1"),
    careless("annotator 2"),
    careful("reviewer 1"),
    conceding("reviewer 2"),
  ];
  const team = await Promise.all(
    workers.map(async (worker) => ({
      ...worker,
      client: await project.add([worker.id.split(" ")[0]], worker.id),
    })),
  );
  await simulateTeam(admin, project.slug, {
    annotators: team.slice(0, 2),
    reviewers: team.slice(2),
    tasks: 48,
    spend() {},
  });

  const page = await pageOf(project.lead);
  await page.goto(`/projects/${project.slug}`);
  await page.getByRole("link", { name: "Labeling quality" }).click();
  const findings = page.getByRole("region", { name: "Needs attention" }).getByRole("heading", { level: 3 });
  await expect(findings).toHaveText([/^annotator 2 disagrees/, /^reviewer 2 concedes/]);
  await expect(page.getByRole("table", { name: "Confusion matrix" })).toBeVisible();
  await page.getByRole("navigation", { name: "On this page" }).getByRole("button", { name: "Flow" }).click();
  await expect(page.getByRole("table", { name: "Queues" })).toBeInViewport();
  await expectAccessible(page);

  await page.getByLabel("Person", { exact: true }).selectOption({ label: "annotator 1" });
  await expect(page.getByText("Nothing stands out")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("button", { name: /^Step label, Percent: .* n = 240 / })).toBeVisible();
  await page.getByRole("button", { name: "Clear filters" }).click();

  await page.getByRole("button", { name: /^Step label, Percent: .* n = 480 / }).click();
  const list = page.getByRole("dialog", { name: "Step label" });
  await list.getByRole("button", { name: "Next page" }).click();
  await expect(list.getByText("Page 2 of")).toBeVisible();
  await expectAccessible(page);
  await list
    .getByRole("link", { name: /^Step 7 / })
    .first()
    .click();
  await expect(page).toHaveURL(/\/inspect\/[\w-]+\?step=7$/);
  await expect(page.getByText("Step 7 of 10").first()).toBeVisible();
  await page.goBack();
  await expect(list.getByText("Page 2 of")).toBeVisible();
});
