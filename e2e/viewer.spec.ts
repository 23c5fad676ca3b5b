import { screenshot, textRun } from "../tests/support/runs";
import { passIdOf, press } from "./support/saving";
import { expect, test } from "./support/test";
import { heading, openRun, writeNote } from "./support/workspace";

const called = (type, args, text) => ({ actions: [{ type, args, result: { text } }] });
const runOf = (...steps) => textRun("viewed", 0, { steps });
const viewer = (page) => page.getByTestId("run-viewer");

test("300 steps with inline images are sent without them, drawn a few at a time, and no base64 shows", async ({
  admin,
  pageOf,
}) => {
  const images = await Promise.all(Array.from({ length: 30 }, (_, shade) => screenshot(shade, 1920, 1080)));
  const steps = Array.from({ length: 300 }, (_, step) => ({
    ...called("screenshot", {}, `Taken: ${images[step % 30]}`),
    before: images[step % 30],
  }));
  const { page, pass } = await openRun(admin, pageOf, runOf(...steps));
  expect(JSON.stringify(await pass())).not.toContain("base64");
  await press(page, "j", "j");
  await expect(page.getByTestId("screenshot")).toHaveAttribute("data-step", "2");
  expect(await page.locator("img").count()).toBeLessThan(40);
  await expect(page.locator("body")).not.toContainText(/[A-Za-z0-9+/]{60}/, { useInnerText: true });
});

test("arguments and results are decoded, and use the window rather than a small scroller", async ({
  admin,
  pageOf,
}) => {
  const rows = Array.from({ length: 12 }, (_, n) => ({
    title: `Result "${n}"`,
    body: "First line\nSecond line é",
  }));
  const nested = JSON.stringify({ payload: JSON.stringify({ rows }) }).replaceAll("é", "\\u00e9");
  const { page } = await openRun(
    admin,
    pageOf,
    runOf(called("search", { filter: '{"year": 1838, "city": "Marion"}' }, nested)),
  );
  await expect(viewer(page)).toContainText('Result "0"');
  const text = await viewer(page).innerText();
  expect(text).toContain("First line\nSecond line é");
  expect(text).not.toMatch(/\\["nu]/);
  const scrollers = await viewer(page).evaluate((root) =>
    [...root.querySelectorAll("*")]
      .filter(
        (each) =>
          /auto|scroll/.test(getComputedStyle(each).overflowY) && each.scrollHeight > each.clientHeight + 1,
      )
      .map((each) => each.clientHeight),
  );
  expect(scrollers).toHaveLength(1);
  expect(scrollers[0]).toBeGreaterThan(600);
});

test("markup in a trajectory never runs and never loads anything", async ({ admin, pageOf, baseURL }) => {
  const trap = `${baseURL}/trap`;
  const hostile = [
    `<img src="${trap}" onerror="window.ran = 1"><script>window.ran = 1</script><iframe src="${trap}"></iframe>`,
    `![picture](${trap}) [link](javascript:window.ran=1) <style>@import "${trap}"</style> **bold**`,
    `$$\\includegraphics{${trap}} \\href{javascript:window.ran=1}{x}$$`,
  ].join("\n\n");
  // Escape codes make a text terminal output, which is drawn by other code than Markdown.
  const terminal = `${hostile}\u001b]8;;${trap}\u0007link\u001b]8;;\u0007 \u001b[31mred\u001b[0m`;
  const step = { reasoning: hostile, message: hostile, ...called(hostile, { hostile }, terminal) };
  const { page } = await openRun(admin, pageOf, {
    ...runOf(step),
    goal: { text: hostile, reference: hostile },
    context: [{ role: "system", text: hostile }],
  });
  await expect(viewer(page).locator("strong").first()).toHaveText("bold");
  await press(page, "i", "t", "o", "j");
  await expect(heading(page)).toHaveText("The whole run");
  await expect(viewer(page)).toContainText("<script>window.ran = 1</script>");
  expect(await page.locator('iframe, [src*="trap"], [href*="trap"], [href^="javascript"]').count()).toBe(0);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect([loaded.filter((url) => url.includes("trap")), await page.evaluate(() => window["ran"])]).toEqual([
    [],
    undefined,
  ]);
});

test("a click is drawn in its place at any size and zoom, and a missing image says so", async ({
  admin,
  pageOf,
}) => {
  const click = { actions: [{ type: "click", points: [{ x: 0.25, y: 0.6 }] }] };
  const { page } = await openRun(
    admin,
    pageOf,
    runOf({ ...click, before: await screenshot(90, 1276, 718) }, { ...click, before: "gone.png" }),
  );
  const place = async () => {
    const [image, mark] = await Promise.all(
      ["screenshot", "action-mark"].map((id) => page.getByTestId(id).boundingBox()),
    );
    return [
      (mark.x + mark.width / 2 - image.x) / image.width,
      (mark.y + mark.height / 2 - image.y) / image.height,
    ].map((share) => share.toFixed(2));
  };
  await expect.poll(place).toEqual(["0.25", "0.60"]);
  await page.setViewportSize({ width: 1920, height: 700 });
  await press(page, "z");
  await expect(page.getByRole("button", { name: "Reset the zoom" })).toBeVisible();
  await expect.poll(place).toEqual(["0.25", "0.60"]);
  await press(page, "j");
  await expect(viewer(page)).toContainText("This screenshot is missing");
});

test("a dragged region and selected text become evidence", async ({ admin, pageOf }) => {
  const { page, pass } = await openRun(
    admin,
    pageOf,
    runOf({ reasoning: "Saturday", actions: [], before: await screenshot() }, { message: "Done." }),
  );
  const { x, y, width, height } = await page.getByTestId("screenshot").boundingBox();
  await page.mouse.move(x + width * 0.25, y + height * 0.25);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.75, y + height * 0.5, { steps: 3 });
  await page.mouse.up();
  await viewer(page)
    .getByText("Saturday")
    .dblclick({ position: { x: 20, y: 10 } });
  await press(page, "q", "3");
  await writeNote(page, "The wrong day.");
  await expect
    .poll(async () => (await pass()).cells["steps.0.label"])
    .toMatchObject({
      note: "The wrong day.",
      evidence: [
        {
          kind: "region",
          step: 0,
          image: "before",
          box: { x: expect.closeTo(0.25, 1), width: expect.closeTo(0.5, 1) },
        },
        { kind: "text", step: 0, quote: "Saturday" },
      ],
    });
});

test("search reaches text that was clipped, and a repeated action is pointed out", async ({
  admin,
  pageOf,
}) => {
  const long = `${"An ordinary line.\n".repeat(3000)}The kestrel is here.`;
  const { page } = await openRun(
    admin,
    pageOf,
    runOf(called("read", { file: "a" }, "Short."), called("read", { file: "a" }, long)),
  );
  await expect(viewer(page).getByText("Repeats step 1")).toBeVisible();
  await expect(viewer(page)).not.toContainText("kestrel");
  await press(page, "/");
  await page.keyboard.type("kestrel");
  await press(page, "Enter");
  await expect(heading(page)).toHaveText("Step 2");
  await expect(viewer(page)).toContainText("The kestrel is here.");
});

test("a linked step stays in place as formatting loads, under a goal with typeset maths", async ({
  admin,
  pageOf,
}) => {
  const step = { message: Array(12).fill("The **sum** is $x + 1$.").join("\n\n\n\n") };
  const run = { ...runOf(step, step, step, step), goal: { text: "Solve $x^2 = 4$." } };
  const { page } = await openRun(admin, pageOf, run);
  await page.goto(`${page.url().split("?")[0]}?pass=${passIdOf(page)}&step=2`);
  await expect(page.getByLabel("Goal", { exact: true }).locator(".katex")).toHaveCount(1);
  const formulas = page.getByRole("article", { name: "Step 2" }).locator(".katex");
  await expect(formulas).toHaveCount(12);
  const top = async (locator) => (await locator.boundingBox()).y;
  const leadIn = async () =>
    (await top(page.getByRole("article", { name: "Step 2" }))) - (await top(page.getByLabel("Transcript")));
  await expect.poll(leadIn).toBeCloseTo(72, -1);
});

test("the step in view is not written into the address of the next page", async ({ admin, pageOf }) => {
  const { page } = await openRun(admin, pageOf, textRun("left"));
  await expect(page).toHaveURL(/step=1$/);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 5000);
  await press(page, "j");
  await expect(heading(page)).toHaveText("Step 2");
  // As in a navigation: the address has changed, and the workspace's timers are not cancelled yet.
  await page.evaluate(() => history.pushState(history.state, "", "/account"));
  await page.clock.runFor(1000);
  expect(await page.evaluate(() => location.pathname + location.search)).toBe("/account");
});
