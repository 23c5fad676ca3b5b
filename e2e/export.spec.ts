import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { csvRows, jsonLines, parquetTable } from "../tests/support/exports";
import { complete, makeProject } from "../tests/support/project";
import { ternaryCells, textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

test("a lead exports a filter from the page and from the command line", async ({
  admin,
  pageOf,
  baseURL,
}, info) => {
  const runs = ["mine", "mine", "other"].map((name, n) => textRun(`run-${n}`, 2, { policy: { name } }));
  const { slug, lead, annotator, claim } = await makeProject(admin, {
    workflow: "single",
    team: ["lead", "annotator"],
    runs,
  });
  const page = await pageOf(lead);
  const button = page.getByRole("button", { name: /^Download/ });
  const choose = (name) => page.getByRole("radio", { name }).check();
  async function download() {
    const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return readFile(await file.path());
  }

  await page.goto(`/projects/${slug}/export`);
  await expect(page.getByText("No gold yet")).toBeVisible();
  await expect(button).toBeDisabled();
  for (const labels of [
    [1, -1],
    [1, 0],
    [1, 1],
  ])
    await complete(annotator, await claim(annotator, "annotator"), ternaryCells(labels));

  await page.goto(`/projects/${slug}/export?policy=mine`);
  await expect(page.getByText("2 gold tasks")).toBeVisible();
  await expect(page.getByRole("link", { name: "Change the filter" })).toHaveAttribute(
    "href",
    `/projects/${slug}/tasks?policy=mine`,
  );
  await choose("Who&When");
  await expect(page.getByText("1 gold task left out")).toBeVisible();

  await choose("TRL");
  await expect(page.getByText("2 gold tasks")).toBeVisible();
  await expect(button).toBeDisabled();
  await page.getByLabel("A label of 0 becomes").selectOption("stop");
  await expectAccessible(page);
  expect(jsonLines(await download()).map(({ labels }) => labels)).toEqual([[true, false], [true]]);

  await choose("CSV");
  await page.getByLabel("Real names").check();
  expect(csvRows(await download()).map((row) => `${row.label} ${row.annotator}`)).toEqual(
    [1, -1, 1, 0].map((label) => `${label} ${annotator.name}`),
  );
  await expect(page.getByLabel("Command")).toHaveValue(
    /export --format csv --names --filter policy=mine --out steps.csv/,
  );
  await page.getByRole("link", { name: "Clear the filter" }).click();
  await expect(page.getByText("3 gold tasks")).toBeVisible();

  const cli = (...flags) =>
    spawnSync(process.execPath, ["bin/goldstep.mjs", "export", "--project", slug, ...flags], {
      env: { ...process.env, GOLDSTEP_URL: baseURL, GOLDSTEP_TOKEN: lead.token },
      encoding: "utf8",
    });
  const out = info.outputPath("steps.parquet");
  expect(cli("--filter", "policy=mine", "--filter", "search=run-1", "--names", "--out", out).status).toBe(0);
  expect(parquetTable(await readFile(out)).rows).toMatchObject([
    { run_id: "run-1", label: 1, annotator: annotator.name },
    { run_id: "run-1", label: 0 },
  ]);
  expect(cli("--format", "who-and-when").stderr).toContain("Left out 2 gold tasks");
  expect(cli("--format", "trl")).toMatchObject({ status: 1, stderr: expect.stringContaining("--zero") });
  await admin.put(`/projects/${slug}/members/${lead.id}`, { roles: ["lead", "annotator"] });
  expect(cli("--format", "passes")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("--yes"),
  });
});
