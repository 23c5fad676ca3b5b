import { bookingRun, textRun } from "../tests/support/runs";
import { labels, press } from "./support/saving";
import { expect, test } from "./support/test";
import { heading, openRun, writeNote } from "./support/workspace";

test("a ten-step run with an error takes 12 keys and no click, apart from its note", async ({
  admin,
  pageOf,
}) => {
  const { page, used, values, submitted } = await openRun(admin, pageOf, textRun("ten", 10));
  await press(page, "1", "2", "1", "3");
  await writeNote(page, "Wrong page");
  await press(page, "Space", "3", "1", "1", "2", "1", "3", "Enter");
  await submitted();
  expect(await used()).toEqual({ keys: 12, clicks: 0 });
  const { "steps.4.label": inherited, ...marked } = labels(1, 0, 1, -1, null, -1, 1, 1, 0, 1);
  expect(await values()).toEqual({ ...marked, "run.result": -1 });
});

test("a clean run takes 3 keys, and its labels are recorded as bulk", async ({ admin, pageOf }) => {
  const { page, used, pass, values, submitted } = await openRun(admin, pageOf, textRun("clean", 10));
  await press(page, "c", "1", "Enter");
  await submitted();
  expect(await used()).toEqual({ keys: 3, clicks: 0 });
  expect(await values()).toEqual({ ...labels(...Array(10).fill(1)), "run.result": 1 });
  expect((await pass()).cells["steps.9.label"].bulk).toBe(true);
});

test("a routine computer-use step takes 1 key, and the booking example scores 0.8", async ({
  admin,
  pageOf,
}) => {
  const { page, used, values, submitted } = await openRun(admin, pageOf, await bookingRun("booking"), {
    rubric: "computer-use",
  });
  await press(page, "5", "5", "5", "1", "1", "1", "Enter");
  await expect(heading(page)).toHaveText("Step 1");
  await press(page, "Shift+Space");
  await expect(heading(page)).toHaveText("Step 2");
  await press(page, "Shift+Space");
  const second = await used();
  await press(page, "Space");
  await expect(heading(page)).toHaveText("Step 4");
  expect(await used()).toEqual({ keys: second.keys + 1, clicks: 0 });

  await press(page, "0", "3");
  await writeNote(page, "Nothing was booked");
  await expect(heading(page)).toHaveText("Subgoal 1 of 3");
  await expect(page.getByRole("button", { name: "After", pressed: true })).toBeVisible();
  await press(page, "1", "1", "3");
  await writeNote(page, "The page is broken");
  await press(page, "1", "5", "2", "1");
  await writeNote(page, "It says that it booked");
  await press(page, "2");
  await expect(page.getByTestId("process-score")).toHaveText("Process score 0.80");
  await expect(page.getByText("Final claim, from step 4")).toBeVisible();
  await press(page, "Enter");
  await submitted();
  expect(await values()).toMatchObject({
    "steps.2.coherence": 5,
    "steps.2.subgoal": "s3",
    "steps.2.feasible": true,
    "steps.2.progresses": true,
    "steps.2.completes": false,
    "steps.2.label": 1,
    "run.outcome": false,
  });
});

test("no shortcut fires in a note, and the Enter of an input method confirms only its text", async ({
  admin,
  pageOf,
}) => {
  const { page, pass, values } = await openRun(admin, pageOf, textRun("note", 3));
  await press(page, "3");
  await page.keyboard.type("step 10 re-ran");
  await press(page, "Shift+Enter");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "ごさ", selectionStart: 2, selectionEnd: 2 });
  await browser.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    code: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await browser.send("Input.insertText", { text: "誤差" });
  await expect(page.locator("textarea")).toBeFocused();
  await expect(heading(page)).toHaveText("Step 1");
  await expect.poll(async () => (await pass()).cells["steps.0.label"]?.note).toBe("step 10 re-ran\n誤差");
  expect(await values()).toEqual(labels(-1));
});

test("the number pad, AZERTY and Cyrillic keys label as the usual ones do", async ({ admin, pageOf }) => {
  const { page, values } = await openRun(admin, pageOf, textRun("layouts", 6));
  const browser = await page.context().newCDPSession(page);
  const strokes = [
    ["2", "Numpad2"],
    ["End", "Numpad1"],
    ["&", "Digit1"],
    ["é", "Digit2"],
    ["о", "KeyJ"],
    ["с", "KeyC"],
  ];
  for (const [key, code] of strokes)
    await browser.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code });
  await expect.poll(values).toEqual({ ...labels(0, 1, 1, 0), "steps.5.label": 1 });
});

test("a range is one edit, and the cursor follows undo", async ({ admin, pageOf }) => {
  const { page, values } = await openRun(admin, pageOf, textRun("range", 5));
  await press(page, "1", "s", "j", "j", "2");
  await expect(heading(page)).toHaveText("Step 5");
  await expect.poll(values).toEqual(labels(1, 0, 0, 0));
  await press(page, "ControlOrMeta+z");
  await expect(heading(page)).toHaveText("Step 2");
  await expect.poll(values).toEqual(labels(1, null, null, null));
  await press(page, "ControlOrMeta+Shift+z");
  await expect.poll(values).toEqual(labels(1, 0, 0, 0));
});
