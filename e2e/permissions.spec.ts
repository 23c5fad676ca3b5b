import { readdirSync } from "node:fs";
import path from "node:path";
import { AUTHORS, castStory, markerOf, tellStory } from "../tests/permissions/story";
import { isLetIn, maySee, pageTable } from "../tests/permissions/table";
import { expect, test } from "./support/test";

const GOAL = "Book a table at the Harbour Kitchen";
const titled = (name) => (page) => page.getByRole("heading", { name, exact: true });
const ofTask = (page) => page.getByText(new RegExp(`${GOAL}|no goal`, "i")).first();

/** What shows on each page once a person is let in, and never otherwise. */
const proofs = {
  "/signin": (page) => page.getByRole("heading").first(),
  "/setup/[code]": (page) => page.getByRole("heading").first(),
  "/invite/[code]": (page) => page.getByRole("heading").first(),
  "/reset/[code]": (page) => page.getByRole("heading").first(),
  "/": (page) => page.getByRole("button", { name: /^Account: / }),
  "/account": (page) => page.getByRole("button", { name: "Change password" }),
  "/admin": (page) => page.getByRole("table").first(),
  "/projects/new": (page) => page.getByRole("button", { name: "Create project" }),
  "/projects/[slug]": titled("Progress"),
  "/projects/[slug]/guidelines": titled("Guidelines"),
  "/projects/[slug]/tasks": titled("Tasks"),
  "/projects/[slug]/tasks/[id]": (page) => page.getByRole("link", { name: /View run|Adjudicate/ }),
  "/projects/[slug]/inbox": titled("Inbox"),
  "/projects/[slug]/import": titled("Import"),
  "/projects/[slug]/export": titled("Export"),
  "/projects/[slug]/members": titled("Members"),
  "/projects/[slug]/settings": titled("Settings"),
  "/inspect/[id]": (page) => page.getByTestId("run-viewer"),
  "/work/[slug]/[role]": ofTask,
};
const showsTask = (route) => /\[id\]|\[role\]|inbox/.test(route);

test("the table names every page, and no other", () => {
  const files = readdirSync("app", { recursive: true }).filter((file) => path.basename(file) === "page.tsx");
  const pages = files.map((file) =>
    path.posix.normalize(`/${path.dirname(file)}/.`.replace(/\/\(\w+\)/, "")),
  );
  expect(Object.keys(pageTable).toSorted()).toEqual(pages.toSorted());
});

/** A person's browser, with every answer that it gets searched for markers. */
async function watch(pageOf, who) {
  const page = await pageOf(who.token && who, { serviceWorkers: "block" });
  const seen = new Set();
  let waiting = 0;
  let lastAnswer = 0;
  await page.route(/\/api\/v1\//, async (route) => {
    // Opening a page must not take the task that the story is about to hand to someone else.
    if (route.request().url().endsWith("/claims")) return route.fulfill({ status: 204 });
    waiting++;
    const response = await route.fetch().catch(() => null);
    const text = (await response?.text()) ?? "";
    for (const author of AUTHORS) if (text.includes(markerOf(author))) seen.add(author);
    await route.fulfill({ response }).catch(() => {});
    [waiting, lastAnswer] = [waiting - 1, Date.now()];
  });
  async function open(address) {
    lastAnswer = 0;
    const html = await (await page.request.get(address)).text();
    await page.goto(address, { waitUntil: "commit" });
    for (const author of AUTHORS) if (html.includes(markerOf(author))) seen.add(author);
  }
  const settled = () =>
    expect
      .poll(() => lastAnswer > 0 && waiting === 0 && Date.now() - lastAnswer > 150, { intervals: [50] })
      .toBe(true);
  return { page, seen, open, settled };
}

for (const alsoLeads of [false, true]) {
  test(`each page lets in whom the table says, in every state${alsoLeads ? ", where the workers are leads too" : ""}`, async ({
    admin,
    pageOf,
  }) => {
    test.setTimeout(600_000);
    const story = await castStory(admin, alsoLeads);
    const { annotator, reviewer, auditor } = story.people;
    const people = alsoLeads ? [annotator, reviewer, auditor] : Object.values(story.people);
    const browsers = new Map();
    for (const who of people) browsers.set(who, await watch(pageOf, who));

    async function visit(who, route, stage) {
      const { page, seen, open, settled } = browsers.get(who);
      // Someone with a pass opens their own; anyone else tries the annotator's.
      const owner = story.passes[who.name] ? who.name : "annotator";
      const pass = story.passes[owner];
      if (route.includes("[role]") && !pass) return;
      const address = route
        .replace("[slug]", story.slug)
        .replace("[id]", story.taskId)
        .replace("[code]", "unknown")
        .replace("[role]", `${owner}?pass=${pass?.id}`);
      const where = `${stage.name}: ${who.name}: ${route}`;
      const letIn = isLetIn(pageTable[route], who, stage, owner);

      seen.clear();
      await open(address);
      if (letIn) await expect(proofs[route](page), where).toBeVisible();
      if (pageTable[route] !== "anyone") await settled();
      if (!letIn) await expect(proofs[route](page), where).toBeHidden();
      expect(
        [...seen].filter((author) => !maySee(who, stage, author)),
        where,
      ).toEqual([]);
      await page.goto("about:blank");
    }

    for await (const stage of tellStory(story)) {
      // Pages that do not show the task are opened at the stage with most to hide.
      const routes = Object.keys(pageTable).filter(
        (route) => showsTask(route) || stage.name === "the auditor labels",
      );
      // A lead who has yet to label would be barred from it by looking, so workers who are leads look only while blind.
      const visitors = people.filter((who) => !alsoLeads || stage.blind === who.name);
      await Promise.all(
        visitors.map(async (who) => {
          for (const route of routes) await visit(who, route, stage);
        }),
      );
    }
  });
}
