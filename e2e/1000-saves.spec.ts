import { textRun } from "../tests/support/runs";
import { intercepted, isSave, labels, press, startLabeling } from "./support/saving";
import { expect, test } from "./support/test";

test("of 1,000 saves 10% fail, half after the commit: each is stored once, and never shown saved early", async ({
  admin,
  pageOf,
}) => {
  test.setTimeout(600_000);
  const count = 1000;
  const { page, person, passId } = await startLabeling(admin, pageOf, {
    runs: [textRun("long", count)],
    options: intercepted,
  });
  const tried = new Set();
  const acknowledged = new Set();
  const failed = { before: 0, after: 0 };
  await page.route(isSave, async (route) => {
    const [sent] = route.request().postDataJSON()?.edits ?? [];
    if (!sent) return route.fallback();
    const turn = tried.has(sent.id) ? null : tried.add(sent.id).size % 20;
    if (turn !== 5) {
      const response = await route.fetch();
      expect(response.status()).toBe(200);
      if (turn !== 15) {
        acknowledged.add(sent.path);
        return route.fulfill({ response });
      }
    }
    const nth = failed[turn === 5 ? "before" : "after"]++;
    return nth % 2 ? route.abort() : route.fulfill({ status: 500 });
  });

  const values = Array.from({ length: count }, (_, step) => (step % 3 ? 1 : 0));
  for (const [step, value] of values.entries()) {
    await press(page, value ? "1" : "2");
    await page.waitForFunction(() =>
      document.querySelector('[data-testid="save-status"][data-state="saved"]'),
    );
    expect(acknowledged.has(`steps.${step}.label`), `step ${step} was shown as saved`).toBe(true);
  }

  expect(failed).toEqual({ before: 50, after: 50 });
  const once = labels(...values.map((value) => ({ value, version: 1 })));
  expect((await person.get(`/passes/${passId}`)).cells).toEqual(once);
});
