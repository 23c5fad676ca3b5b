import { makeProject } from "../../tests/support/project";
import { passIdOf } from "./saving";
import { expect } from "./test";

export const heading = (page) => page.getByRole("region", { name: "Answers" }).getByRole("heading");
export const field = (page, path) => page.locator(`[data-path="${path}"]`);

/** Opens a person's next task, and counts the key presses and clicks that reach the page, outside notes. */
export async function openWork(pageOf, project, role = "annotator") {
  const page = await pageOf(project[role]);
  await page.addInitScript(() => {
    const used = (window["used"] = { keys: 0, clicks: 0 });
    addEventListener(
      "keydown",
      ({ target }) => (used.keys += Number(!(target instanceof HTMLTextAreaElement))),
      true,
    );
    addEventListener("pointerdown", () => used.clicks++, true);
  });
  await page.goto(`/work/${project.slug}/${role}`);
  await expect(heading(page)).toBeVisible();
  const passId = passIdOf(page);
  const pass = () => project[role].get(`/passes/${passId}`);
  return {
    project,
    page,
    pass,
    used: () => page.evaluate(() => window["used"]),
    values: async () =>
      Object.fromEntries(
        Object.entries<{ value: unknown }>((await pass()).cells).map(([path, { value }]) => [path, value]),
      ),
    submitted: (count = 1) => expect.poll(async () => (await pass()).submissions).toBe(count),
  };
}

export async function openRun(admin, pageOf, run, options = {}) {
  return openWork(pageOf, await makeProject(admin, { runs: [run], team: ["annotator"], ...options }));
}

export async function writeNote(page, text) {
  await expect(page.locator("textarea")).toBeFocused();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}
