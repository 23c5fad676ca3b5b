import { expect, test } from "vitest";
import { sectionOf, tabAt, tabsFor, type Viewed } from "./tabs";

const lead: Viewed = { roles: ["lead"], uses: [], solo: false };
const tabs = (viewed: Viewed): string[] =>
  tabsFor(viewed, "").map((group) => group.map(({ label }) => label).join(", "));
const pages = (viewed: Viewed): string[] =>
  tabsFor(viewed, "")
    .flat()
    .flatMap(({ sections }) => sections.map(({ path }) => path));

test("a lead who never labels has no My results, and an annotator has little else", () => {
  expect(tabs(lead)).toEqual([
    "Overview, Import, Tasks, Inbox, Export",
    "Reports, Judges",
    "Guidelines, Team, Settings",
  ]);
  expect(tabs({ ...lead, roles: ["annotator"], uses: ["forks"] })).toEqual([
    "Overview",
    "Guidelines, My results",
  ]);
});

test("one person alone is spared the pages about a team, which still open by address", () => {
  const both: Viewed = { ...lead, roles: ["lead", "annotator"] };
  const solo = { ...both, solo: true };
  const spared = pages(both).filter((path) => !pages(solo).includes(path));
  expect(spared).toEqual(["questions", "quality", "training", "pilot", "payroll", "feedback", "pay"]);
  for (const path of spared) expect(tabAt(solo, path)?.label).toBe(tabAt(both, path)!.label);
  expect(tabAt({ ...solo, roles: ["annotator"] }, "payroll")).toBeUndefined();
});

test.each([
  ["/projects/p", ""],
  ["/projects/p/import", "import"],
  ["/projects/p/import/goals", "import/goals"],
  ["/projects/p/releases/v1", "releases"],
])("%s belongs to %j", (address, section) => expect(sectionOf(address)).toBe(section));
