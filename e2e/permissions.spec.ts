import { readdirSync } from "node:fs";
import path from "node:path";
import { areas, gather } from "../tests/permissions/areas";
import { AUTHORS, castStory, markerOf, tellStory } from "../tests/permissions/story";
import { isLetIn, maySee, pageTable } from "../tests/permissions/table";
import { thorough } from "../tests/support/thorough";
import { expect, onlyIfThorough, test } from "./support/test";
import { watch } from "./support/watch";

const GOAL = "Book a table at the Harbour Kitchen";
const FULLEST = "the auditor labels";
const titled = (name) => (page) => page.getByRole("heading", { name, exact: true });
const ofTask = (page) => page.getByText(new RegExp(`${GOAL}|no goal`, "i")).first();

/** What shows on each page once a person is let in, and never otherwise. */
const proofs = {
  ...Object.fromEntries(
    Object.entries(gather((area) => area.titles)).map(([page, title]) => [page, titled(title)]),
  ),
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
  "/projects/[slug]/import/goals": titled("From a table"),
  "/projects/[slug]/import/labels": titled("Label sets"),
  "/projects/[slug]/export": titled("Export"),
  "/projects/[slug]/releases": titled("Releases"),
  "/projects/[slug]/releases/[release]": (page) =>
    page.getByRole("heading", { name: "first", exact: true }).first(),
  "/projects/[slug]/releases/compare": titled("Compare releases"),
  "/projects/[slug]/members": titled("Members"),
  "/projects/[slug]/settings": titled("Settings"),
  "/inspect/[id]": (page) => page.getByTestId("run-viewer"),
  "/work/[slug]/[role]": ofTask,
};
const showsTask = (route) => /\[id\]|\[role\]|inbox/.test(route);

/** The routes' own walk calls as everyone in every state, so the short form opens a page as one person of each kind. */
function opens({ name }, route, stage) {
  // By the last stage everyone's labels are in, and the lead must find each marker.
  if (thorough || (name === "lead" && stage.state === "archived")) return true;
  if (stage.name !== FULLEST)
    return stage.name.startsWith(`the ${name} `) || (name === "annotator" && stage.state === "rework");
  if (name === "lead") return true;
  if (name === "admin") return pageTable[route] === "admin";
  return name === "auditor" || (showsTask(route) && ["outsider", "anonymous"].includes(name));
}

test("the table names every page, and no other", () => {
  const files = readdirSync("app", { recursive: true }).filter((file) => path.basename(file) === "page.tsx");
  const pages = files.map((file) =>
    path.posix.normalize(`/${path.dirname(file)}/.`.replace(/\/\(\w+\)/, "")),
  );
  expect(Object.keys(pageTable).toSorted()).toEqual(pages.toSorted());
});

for (const alsoLeads of [false, true]) {
  test(`each page lets in whom the table says, in every state${alsoLeads ? ", where the workers are leads too" : ""}`, async ({
    admin,
    pageOf,
  }) => {
    if (alsoLeads) onlyIfThorough();
    test.setTimeout(600_000);
    const story = await castStory(admin, alsoLeads);
    const { annotator, reviewer, auditor } = story.people;
    const people = alsoLeads ? [annotator, reviewer, auditor] : Object.values(story.people);
    const everSeen = new Set();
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
        .replace("[release]", story.releases[0]?.id)
        .replace("[code]", "unknown")
        .replace("[role]", `${owner}?pass=${pass?.id}`);
      const where = `${stage.name}: ${who.name}: ${route}`;
      const letIn = isLetIn(pageTable[route], who, stage, owner);

      // All that a page loads comes from routes, which their own walk calls as everyone in every state.
      // So a refusal that does not depend on the task's state is watched in the browser at one stage.
      const needs = route.startsWith("/projects/") ? "lead" : "member";
      if (!isLetIn(needs, who, stage) && stage.name !== FULLEST) {
        const html = await (await page.request.get(address)).text();
        return expect(
          [GOAL, ...AUTHORS.map(markerOf)].filter((text) => html.includes(text)),
          where,
        ).toEqual([]);
      }
      await open(address, { anew: pageTable[route] === "anyone" });
      if (letIn) await expect(proofs[route](page), where).toBeVisible();
      if (pageTable[route] !== "anyone") await settled();
      if (!letIn) await expect(proofs[route](page), where).toBeHidden();
      const text = await seen();
      const markers = AUTHORS.filter((author) => text.includes(markerOf(author)));
      for (const author of markers) everSeen.add(author);
      expect(
        markers.filter((author) => !maySee(who, stage, author)),
        where,
      ).toEqual([]);
    }

    for await (const stage of tellStory(story)) {
      for (const area of areas) await area.atStage?.(story, stage);
      // Pages that do not show the task are opened at the stage with most to hide.
      const routes = Object.keys(pageTable).filter((route) => showsTask(route) || stage.name === FULLEST);
      // A lead who has yet to label would be barred from it by looking, so workers who are leads look only while blind.
      const visitors = people.filter((who) => !alsoLeads || stage.blind === who.name);
      await Promise.all(
        visitors.map(async (who) => {
          for (const route of routes.filter((each) => opens(who, each, stage)))
            await visit(who, route, stage);
          // A page left open would ask again at the next stage, and so take part in the story.
          await browsers.get(who).leave();
        }),
      );
    }
    // Otherwise the search for markers could be finding nothing at all.
    expect([...everSeen]).toEqual(expect.arrayContaining(alsoLeads ? ["auditor"] : AUTHORS));
  });
}
