import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { makeProject } from "../tests/support/project";
import { bookingRun, textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

const jsonl = (runs) => runs.map((run) => JSON.stringify(run)).join("\n");

test("a lead previews, changes the format, imports and undoes", async ({ admin, pageOf }) => {
  const project = await makeProject(admin, { runs: [textRun("old")], team: ["lead", "annotator"] });
  const tasks = async () => (await admin.get(`/projects/${project.slug}/tasks`)).tasks;
  const labels = { "steps.0.label": { value: -1, note: "A secret note" } };
  const runs = [
    textRun("old"),
    { ...(await bookingRun("new")), labels },
    textRun("bare", 1, { goal: "" }),
    7,
  ];
  const page = await pageOf(project.lead);
  const button = (name) => page.getByRole("button", { name, exact: true });
  await page.goto(`/projects/${project.slug}/import`);
  await page
    .getByLabel("Files to import")
    .setInputFiles({ name: "new.jsonl", mimeType: "application/x-ndjson", buffer: Buffer.from(jsonl(runs)) });

  const preview = page.getByRole("region", { name: "Preview of new.jsonl" });
  await expect(button("Import 2 runs")).toBeVisible();
  await expect(preview.getByRole("definition")).toHaveText(["2", "5", "1", "1", "1"]);
  await expect(preview).toContainText("new.jsonl, line 4");
  await expect(preview.getByTestId("screenshot")).toHaveJSProperty("naturalWidth", 640);
  await page.keyboard.press("j");
  await expect(preview).toContainText("I pick Friday, 19:00.");
  await expect(preview).not.toContainText("secret");
  await expectAccessible(page);

  await preview.getByLabel("Format").selectOption("openai-chat");
  await expect(preview).toContainText("No run to show");
  await preview.getByLabel("Format").selectOption("");
  await expect(preview.getByTestId("screenshot")).toBeVisible();
  expect(await tasks()).toHaveLength(1);

  await button("Import 2 runs").click();
  const result = page.getByRole("region", { name: "Import of new.jsonl" });
  await expect(result).toContainText("Added 2 runs with 5 steps.");
  for (const [name, href] of [
    ["See its tasks", /\/tasks\?import=[\w-]{36}$/],
    ["Supply goals", /\/import\/goals$/],
    ["See the label set", /\/import\/labels$/],
  ])
    await expect(result.getByRole("link", { name })).toHaveAttribute("href", href);

  await project.claim(project.annotator, "annotator");
  await project.claim(project.annotator, "annotator", { ahead: true });
  await button("Undo").click();
  await button("Undo import").click();
  await expect(page.getByRole("dialog")).toContainText("1 of its runs has been claimed");
  await button("Take them back and undo").click();
  await expect(result).toContainText("Removed 2 runs.");
  expect(await tasks()).toHaveLength(1);
});

test("Ctrl-C cancels the command's import", async ({ admin, baseURL }, testInfo) => {
  const { slug } = await makeProject(admin, { team: [] });
  const file = testInfo.outputPath("runs.jsonl");
  await writeFile(file, jsonl(Array.from({ length: 10_000 }, (_, index) => textRun(`run-${index}`))));
  const child = spawn(process.execPath, ["bin/goldstep.mjs", "import", file, "--project", slug], {
    env: { ...process.env, GOLDSTEP_URL: baseURL, GOLDSTEP_TOKEN: admin.token },
  });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  child.stderr.on("data", (chunk) => String(chunk).includes("Importing") && child.kill("SIGINT"));
  expect((await once(child, "close"))[0]).toBe(130);
  expect(output).toContain("Cancelled after adding");
  expect((await admin.get(`/projects/${slug}/imports`)).imports).toMatchObject([{ status: "cancelled" }]);
});
