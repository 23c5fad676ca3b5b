import { makeProject } from "../../tests/support/project";
import { textRun } from "../../tests/support/runs";
import { expect } from "./test";

// A service worker that takes over a page in mid-test undoes Playwright's hold on its requests.
export const intercepted = { serviceWorkers: "block" };
export const isSave = (url) => /\/passes\/[^/]+$/.test(url.pathname);

export const status = (page) => page.getByTestId("save-status");
export const notices = (page) => page.getByTestId("work-notices");
export const passIdOf = (page) => new URL(page.url()).searchParams.get("pass");
export const goalOf = (page, run) => page.getByText(`Find the opening hours for ${run}`).first();

export const expectState = (page, state) => expect(status(page)).toHaveAttribute("data-state", state);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The values that the server holds for a pass, by path. */
export async function stored(person, passId) {
  const { cells } = await person.get(`/passes/${passId}`);
  return Object.fromEntries(Object.entries(cells).map(([path, { value }]) => [path, value]));
}

export const labels = (...values) =>
  Object.fromEntries(values.map((value, step) => [`steps.${step}.label`, value]));

/** A new project, with its annotator at the first task. */
export async function startLabeling(
  admin,
  pageOf,
  { runs = [textRun("first", 5)], options = {}, prepare = undefined } = {},
) {
  const project = await makeProject(admin, { runs, team: ["annotator", "reviewer"] });
  const page = await pageOf(project.annotator, options);
  await prepare?.(page);
  await page.goto(`/work/${project.slug}/annotator`);
  await expect(goalOf(page, runs[0].id)).toBeVisible();
  await expectState(page, "saved");
  return { project, page, person: project.annotator, passId: passIdOf(page) };
}

/** How many records of each kind the browser holds, in IndexedDB and in the service worker's caches. */
export function onDevice(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("goldstep"));
    const keys = await done(database.transaction("work").objectStore("work").getAllKeys());
    database.close();
    const counts = { entry: 0, notice: 0, cell: 0, pass: 0, place: 0, images: 0, pages: 0 };
    for (const [, shelf] of keys) counts[shelf]++;
    for (const name of (await window.caches?.keys()) ?? []) {
      for (const { url } of await (await caches.open(name)).keys()) {
        if (url.includes("/api/")) counts.images++;
        if (url.includes("/work/")) counts.pages++;
      }
    }
    return counts;
  });
}

export async function expectReadyForOffline(page, counts) {
  await expect.poll(() => onDevice(page)).toMatchObject({ pages: 1, ...counts });
  await page.evaluate(() => navigator.serviceWorker.ready);
}
