import { makeProject } from "../tests/support/project";
import { press } from "./support/saving";
import { expect, test } from "./support/test";
import { heading } from "./support/workspace";

async function labelAsRoutine(page) {
  await expect(heading(page)).toHaveText("The goal");
  await press(page, "5", "5", "5", "1", "1", "1", "Enter");
  await expect(heading(page)).toHaveText("Step 1");
  await press(page, "Space", "Shift+Space", "Shift+Space", "Space", "Shift+Space", "Space");
  await press(page, "1", "1", "1", "5", "1", "2", "2", "Enter");
}

test("from the first screen, one person labels a task and then reviews it", async ({ admin, pageOf }) => {
  const { lead } = await makeProject(admin, { team: ["lead"] });
  await admin.patch(`/users/${lead.id}`, { admin: true });
  const page = await pageOf(lead);
  await page.goto("/projects/new");
  await page.getByRole("button", { name: "Explore the demo" }).click();
  await expect(page.getByText("The runs are scripted and the labels model-labelled.")).toBeVisible({
    timeout: 30_000,
  });
  const { slug } = await lead.post("/demo");
  const state = async () => (await lead.get(`/projects/${slug}/tasks?search=kettle-1`)).tasks[0].state;
  const switchTo = (name) =>
    page.getByRole("navigation", { name: "Demo role" }).getByRole("link", { name }).click();

  await switchTo("Annotator");
  await labelAsRoutine(page);
  await expect.poll(state).toBe("awaiting_review");
  await switchTo("Reviewer");
  await expect.poll(state).toBe("reviewing");
  await labelAsRoutine(page);
  await expect.poll(state).toBe("comparing");
});
