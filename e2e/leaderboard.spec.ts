import { makeProject } from "../tests/support/project";
import { textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

const NOTE = "A second page is worth a try.";
const EXPLANATION = "It repeats the search.";

test("a lead uploads a judge's labels, finds where it punishes exploration, and reads one such step", async ({
  admin,
  pageOf,
}) => {
  const cells = {
    "steps.0.label": { value: 1 },
    "steps.1.label": { value: 0, note: NOTE },
    "steps.2.label": { value: 1 },
  };
  const runs = ["a", "b"].map((id) => textRun(id, 3, { gold: { cells } }));
  const { slug, lead } = await makeProject(admin, { runs, team: ["lead"] });
  const [imported] = (await lead.get(`/projects/${slug}/signals`)).signals;
  await lead.post(`/signals/${imported.id}/adopt`, {});

  const page = await pageOf(lead);
  await page.goto(`/projects/${slug}/leaderboard`);
  await page.getByRole("link", { name: "Upload predictions" }).click();
  const record = { trajectoryId: "a", labels: [1, -1, 1], explanations: [null, EXPLANATION, null] };
  const fileOf = (name, content) => ({ name, mimeType: "application/jsonl", buffer: Buffer.from(content) });
  await page
    .getByLabel("File of predictions")
    .setInputFiles([
      fileOf("other.jsonl", JSON.stringify({ trajectoryId: "b", labels: [1, 1, 1] })),
      fileOf("notes.txt", "No predictions."),
      fileOf("scripted.jsonl", JSON.stringify(record)),
    ]);
  const upload = page.getByRole("button", { name: "Upload", exact: true });
  await upload.click();
  await expect(page.getByLabel("Signal name for notes.txt")).toHaveAttribute("aria-invalid", "true");
  await page.getByRole("button", { name: "Leave out notes.txt" }).click();
  await upload.click();
  await expect(page.getByRole("heading", { name: /^Uploaded/ })).toHaveText([/other/, /scripted/]);
  await page.getByRole("link", { name: "See the leaderboard" }).click();

  const row = page.getByRole("row", { name: /^scripted/ });
  await expect(row.getByRole("cell").first()).toContainText("2 of 6");
  await expect(row.getByRole("rowheader")).toContainText(/Does not beat always \+1.*1 run missing/);
  await expect(page.getByRole("row", { name: /^Always \+1/ })).toContainText("4 of 6");
  await expect(row.getByRole("cell").nth(1)).toContainText(/50\.0%.*Strict: 0\.0%/);
  const kappa = page.getByRole("columnheader", { name: "Cohen's kappa" });
  await expect(kappa).toBeHidden();
  await page.getByLabel("More figures").click();
  await expect(kappa).toBeVisible();
  await row.getByRole("button").click();
  await expect(page.getByRole("table", { name: "Differences" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Gold 0, signal −1: 1 step" }).click();
  const step = page.getByRole("dialog").getByRole("listitem");
  await expect(step.getByRole("group", { name: "Gold" })).toContainText(NOTE);
  await expect(step.getByRole("group", { name: "scripted" })).toContainText(EXPLANATION);
  await step.getByRole("link", { name: "Step 2 of a" }).click();
  await expect(page).toHaveURL(/\/inspect\/.+step=2/);
  await page.goBack();
  await expect(step).toContainText(EXPLANATION);
});
