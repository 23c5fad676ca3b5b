import { readFile } from "node:fs/promises";
import { startEnvironment } from "../examples/environment/server";
import { elementAt } from "../lib/domain/turns/places";
import { withBetterActions } from "../lib/domain/rubric/better";
import { computerUse } from "../lib/domain/rubric/presets/computer-use";
import { demoRuns, importDemoRuns } from "../tests/support/pairs";
import { attachEnvironment } from "../tests/support/environment-server";
import { jsonLines } from "../tests/support/exports";
import { edit, makeProject } from "../tests/support/project";
import { expectAccessible } from "./support/axe";
import { press } from "./support/saving";
import { expect, test } from "./support/test";
import { field, openWork, writeNote } from "./support/workspace";

let environment;
test.beforeAll(async () => (environment = await startEnvironment()));
test.afterAll(() => environment.close());

/** Claims the task and answers these cells, so that the browser is left with what is new here. */
async function begin(project, role, cells) {
  const pass = await project.claim(project[role], role);
  const ofGoal = Object.entries(cells).filter(([path]) => path.startsWith("goal."));
  await edit(project[role], pass, Object.fromEntries(ofGoal));
  await project[role].post(`/passes/${pass.id}/reveal`);
  await edit(
    project[role],
    pass,
    Object.fromEntries(Object.entries(cells).filter(([path]) => !path.startsWith("goal."))),
  );
}

test("a probe exposes a false claim, and a better action comes out as a preference pair", async ({
  admin,
  pageOf,
}) => {
  // At step 7 it clicks 20:30 for 20:00. Later the site fails, and it says that the table is booked.
  const {
    gold: { cells },
    ...run
  } = demoRuns().find(({ id }) => id === "harbour-dinner-3");
  const slip = run.steps[6];
  const { box } = slip.elements.find(({ name }) => name === "20:00");
  const project = await makeProject(admin, {
    rubric: withBetterActions(computerUse, true),
    team: ["lead", "annotator", "reviewer"],
  });
  await importDemoRuns(admin, project.slug, [run]);
  await attachEnvironment(admin, project.slug, { baseUrl: environment.url });

  await test.step("the annotator probes, and clicks where the agent should have", async () => {
    await begin(project, "annotator", { ...cells, "run.falseClaim": null });
    const { page } = await openWork(pageOf, project);
    await expect(field(page, "run.falseClaim")).toBeVisible();
    await page.getByRole("button", { name: "Probe the final state" }).waitFor();
    await press(page, "l");
    const dialog = page.getByRole("dialog");
    await expect(dialog.getByRole("radio", { name: /^bookings/ })).toBeFocused();
    await press(page, "Enter");
    await expect(dialog.getByRole("group", { name: "Probe: bookings" })).toContainText(
      "There is no booking.",
    );
    await press(page, "Enter");
    await expect(dialog).toBeHidden();
    await press(page, "1");
    await writeNote(page, "The site holds no booking.");

    await page.getByTestId("rail-step").nth(6).click();
    await page.getByRole("button", { name: "Better action for step 7" }).click();
    const screen = dialog.getByTestId("better-screen");
    const { width, height } = await screen.boundingBox();
    await screen.click({
      position: { x: (box.x + box.width / 4) * width, y: (box.y + box.height / 4) * height },
    });
    await expect(dialog.getByRole("status")).toHaveText("Click “20:00”");
    await expectAccessible(page);
    await press(page, "Enter");
    await expect(dialog).toBeHidden();
    await press(page, "ControlOrMeta+Enter");
    await expect(page.getByText("No tasks are left")).toBeVisible();
  });

  await test.step("the reviewer labels blind, and then accepts it", async () => {
    await begin(project, "reviewer", cells);
    const { page, pass: sent } = await openWork(pageOf, project, "reviewer");
    expect(JSON.stringify(await sent())).not.toMatch(/"probe"|steps\.6\.better/);
    await press(page, "ControlOrMeta+Enter");
    await expect(page.getByRole("group", { name: "Better", exact: true })).toContainText("Click “20:00”");
    await press(page, "a");
    await press(page, "Enter");
    await expect(page.getByText("No tasks are left")).toBeVisible();
  });

  const [{ gold }] = await project.gold();
  expect(gold.cells["run.falseClaim"]).toMatchObject({
    value: true,
    evidence: [{ kind: "probe", check: "bookings", answer: expect.stringContaining("There is no booking.") }],
  });

  await test.step("the lead confirms a negative, and exports both pairs", async () => {
    const page = await pageOf(project.lead);
    await page.goto(`/projects/${project.slug}/pairs`);
    await page.getByRole("button", { name: "Propose negatives" }).click();
    await expect(page.getByRole("group", { name: "Negative" })).toBeVisible();
    await press(page, "y");
    await expect(page.getByRole("row", { name: /^All pairs/ })).toContainText(/100%.*n = 2/);
    await expectAccessible(page);
    await page.getByRole("link", { name: "Export for training" }).click();
    await expect(page.getByText("2 accepted pairs")).toBeVisible();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: /^Download/ }).click(),
    ]);
    const [negative, better] = jsonLines(await readFile(await file.path()));
    const hit = ([{ tool_calls }]) => {
      const { x, y } = tool_calls[0].function.arguments;
      return elementAt(slip.elements, { x: x / 1120, y: y / 700 }).name;
    };
    expect([better.kind, better.step, hit(better.chosen), hit(better.rejected)]).toEqual([
      "better",
      6,
      "20:00",
      "20:30",
    ]);
    expect(better.images).toEqual([
      `data:image/webp;base64,${await readFile(`examples/demo/runs/${slip.before}`, "base64")}`,
    ]);
    expect(negative).toMatchObject({
      step: 1,
      kind: "spatiotemporal",
      groundedMinimal: true,
      images: [expect.any(String)],
    });
  });
});
