import { expect, test } from "vitest";
import { suggestSlug } from "./suggest-slug";

test.each([
  ["Web agent runs (v2)", "web-agent-runs-v2"],
  ["  Données d'été ", "donnees-d-ete"],
  ["标注", "project"],
  ["New", "new-2"],
  ["Demo", "demo-3"],
  [" ", ""],
])("%j suggests %j", (name, slug) => {
  expect(suggestSlug(name, ["demo", "demo-2"])).toBe(slug);
});
