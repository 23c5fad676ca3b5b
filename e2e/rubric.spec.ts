import { csvRows, download } from "../tests/support/exports";
import { complete, makeProject } from "../tests/support/project";
import { textRun } from "../tests/support/runs";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";
import { field, openWork, writeNote } from "./support/workspace";

const button = (within, name) => within.getByRole("button", { name, exact: true });
const group = (within, name) => within.getByRole("group", { name, exact: true });
const box = (within, name) => within.getByRole("textbox", { name, exact: true });

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a rubric made in the editor goes through labeling, gate, agreement and export", async ({
  admin,
  pageOf,
}) => {
  const team = ["lead", "annotator", "reviewer"];
  const project = await makeProject(admin, { rubric: "attribution", team, runs: [textRun("a", 2)] });
  const { slug, lead, reviewer } = project;
  const editor = await pageOf(lead);
  await editor.goto(`/projects/${slug}/rubric`);

  await button(editor, "Add a field: step").click();
  await editor.keyboard.type("Tool choice");
  const tool = group(editor, "Field: Tool choice");
  await expect(tool.getByRole("alert")).toHaveText("Write the question.");
  await expect(button(editor, "Review and publish")).toBeDisabled();
  await box(tool, "Question").fill("Did it pick the right tool?");
  await box(group(tool, "Value 1"), "Name of the value").fill("Apt");
  await box(group(tool, "Value 2"), "Name of the value").fill("Wrong tool");
  await group(tool, "Value 2").getByLabel("Needs a note").check();
  await box(tool, "What the note should say").fill("Which tool was needed?");

  await button(editor, "Add a field: step").click();
  await editor.keyboard.type("Wasted calls");
  const wasted = group(editor, "Field: Wasted calls");
  await wasted.getByRole("combobox", { name: "Answer", exact: true }).selectOption("A count");
  await box(wasted, "Question").fill("How many calls did it waste?");
  await button(wasted, "Add a condition").click();
  await wasted.getByLabel("Wrong tool").check();
  await button(editor, "Move Wasted calls up").click();
  await expect(wasted.getByRole("alert")).toContainText("only on one above it");
  await button(editor, "Move Wasted calls down").click();

  const preview = editor.getByRole("region", { name: "Preview" });
  await expect(group(preview, "Wasted calls")).toBeHidden();
  await button(preview, "Wrong tool").click();
  await expect(box(preview, "Which tool was needed?")).toBeFocused();
  await expect(group(preview, "Wasted calls")).toBeVisible();
  await expectAccessible(editor);

  await editor.reload();
  await button(editor, "Review and publish").click();
  await expect(editor.getByText("It goes to 1 task that nobody has started")).toBeVisible();
  await button(editor, "Publish").click();
  await expect(editor.getByText("New tasks take version 2.")).toBeVisible();

  const { page, submitted, used } = await openWork(pageOf, project);
  await press(page, "1", "2");
  await writeNote(page, "The calendar.");
  await expect(box(page, "Wasted calls")).toBeFocused();
  await press(page, "3", "Enter", "3", "k", "Space", "1");
  await expect(box(page, "Decisive step")).toHaveValue("Step 1");
  await writeNote(page, "It searched for the wrong shop.");
  await press(page, "Enter");
  await submitted();
  expect((await used()).clicks).toBe(0);

  const review = await project.claim(reviewer, "reviewer");
  await complete(reviewer, review, {
    "steps.0.toolChoice": "apt",
    "steps.1.toolChoice": { value: "wrong-tool", note: "The calendar." },
    "steps.1.wastedCalls": 2,
    "run.result": -1,
    "run.mistakeStep": 0,
    "run.mistakeAgent": "assistant",
    "run.mistakeReason": "The wrong shop.",
  });
  expect(await reviewer.post(`/passes/${review.id}/verdict`, {})).toMatchObject({ decision: "rework" });
  await page.goto(`/work/${slug}/annotator`);
  await expect(field(page, "steps.1.wastedCalls")).toHaveAttribute("aria-current", "true");
  await press(page, "r", "Enter");
  await submitted(2);
  expect(await reviewer.post(`/passes/${review.id}/verdict`, {})).toMatchObject({ decision: "approved" });

  const { fields } = await lead.get(`/projects/${slug}/agreement`);
  expect(fields.slice(-2).map(({ label, all }) => [label, all.n, all.percent.value])).toEqual([
    ["Tool choice", 2, 1],
    ["Wasted calls", 1, 0],
  ]);
  expect(csvRows(await download(lead, slug, "?format=csv"))).toMatchObject([
    { toolChoice: "apt", wastedCalls: "", run_mistakeStep: "0", rubric_version: "2" },
    { toolChoice: "wrong-tool", toolChoice_note: "The calendar.", wastedCalls: "2" },
  ]);
});

test("a lead is shown another's change to the guidelines before replacing it, and can restore it", async ({
  admin,
  pageOf,
}) => {
  const { slug, lead } = await makeProject(admin, { team: ["lead"] });
  const page = await pageOf(lead);
  await page.goto(`/projects/${slug}/guidelines`);
  await button(page, "Edit").click();
  await box(page, "Guidelines").fill("Mine.");
  await admin.patch(`/projects/${slug}`, { guidelines: "See [the paper](https://example.test/paper)." });
  await button(page, "Save guidelines").click();
  await expect(page.locator("ins").last()).toContainText("paper");
  await button(page, "Let my text replace version 2").click();
  await button(page, "Save guidelines").click();

  await button(page, "Version 3: history of the guidelines").click();
  await page.getByRole("button", { name: /^Version 2/ }).click();
  await button(page, "Restore this version").click();
  await expect(page.getByRole("link", { name: "the paper" })).toHaveAttribute(
    "href",
    "https://example.test/paper",
  );
});
