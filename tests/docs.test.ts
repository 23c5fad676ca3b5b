import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { contracts } from "@/lib/contracts/routes";

const files = ["README.md", "SECURITY.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter(
  (file) => file.endsWith(".md"),
);
const proseOf = (file: string): string => readFileSync(file, "utf8").replace(/^```[^]*?^```/gm, "");
const found = (pattern: RegExp) =>
  files.flatMap((file) => [...proseOf(file).matchAll(pattern)].map(([, ...parts]) => ({ file, parts })));

const anchorsOf = (file: string): string[] =>
  [...proseOf(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads to a file and a heading", () => {
  const links = found(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g);
  expect(links).not.toEqual([]);
  const broken = links.filter(({ file, parts: [name, anchor] }) => {
    const target = name ? path.join(path.dirname(file), name) : file;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("every route that the manual names exists", () => {
  // Some pages give their routes from under a project.
  const shapeOf = (route: string): string =>
    route.replace(/ (\/api\/v1)?(\/projects\/[^/]+(?=\/))?/, " ").replace(/\{\w+\}|(?<=\/)[A-Z]+\b/g, "{}");
  const routes = Object.keys(contracts).map(shapeOf);
  const named = found(/`((?:GET|POST|PUT|PATCH|DELETE) \/[^`?\s]*)/g);
  expect(named).not.toEqual([]);
  expect(named.filter(({ parts: [route] }) => !routes.includes(shapeOf(route)))).toEqual([]);
});
