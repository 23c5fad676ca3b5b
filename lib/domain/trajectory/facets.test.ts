import { expect, test } from "vitest";
import { facetsOf } from "./facets";

test.each([
  [undefined, {}],
  [
    { ok: false, trial: 0, name: "" },
    { ok: "false", trial: "0", name: "" },
  ],
  [{ env: { site: { name: "shop" } } }, { "env.site.name": "shop" }],
  [{ tags: ["a"], nothing: null, essay: "x".repeat(201), ["k".repeat(201)]: 1 }, {}],
  [{ a: { b: { c: { d: 1, deeper: { e: 2 } } } } }, { "a.b.c.d": "1" }],
  [{ "a=b": 1, "": 2, c: "d=e" }, { c: "d=e" }],
])("case %#", (metadata, expected) => {
  expect(Object.fromEntries(facetsOf(metadata))).toEqual(expected);
});

test("a wide object does not crowd out the values above it", () => {
  const scores = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`s${index}`, index]));
  const facets = facetsOf({ scores, split: "test" });
  expect([facets.length, facets[0]]).toEqual([100, ["split", "test"]]);
});

test("a key such as __proto__ is a key like any other, and a cycle ends", () => {
  expect(facetsOf(JSON.parse('{"__proto__": {"x": 1}}'))).toEqual([["__proto__.x", "1"]]);
  const loop = { n: 1, self: {} };
  loop.self = loop;
  expect(facetsOf(loop)).toHaveLength(4);
});
