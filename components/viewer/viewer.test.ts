import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { captionOf, distinctRaw } from "./action-text";
import { changedRegions } from "./changed-regions";
import { lastClaim, lastScreen } from "./ending";
import { boxBetween, FIT, targetOf, zoomAbout } from "./geometry";
import { CONTEXT, findHits, nextHit, searchableTexts } from "./search";

describe("geometry", () => {
  const coordinate = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  const point = (min: number, max: number) => fc.record({ x: coordinate(min, max), y: coordinate(min, max) });

  test("a dragged region stays on the image", () => {
    const onImage = fc.property(point(-1, 2), point(-1, 2), (a, b) => {
      const { x, y, width, height } = boxBetween(a, b);
      return Math.min(x, y, width, height) >= 0 && Math.max(x + width, y + height) <= 1 + 1e-12;
    });
    fc.assert(onImage, { seed: 1 });
  });

  test("zooming in keeps the point under the pointer still", () => {
    const still = fc.property(point(0, 1), coordinate(1, 20), (anchor, factor) => {
      const zoom = zoomAbout(FIT, anchor, factor);
      expect((anchor.x - zoom.x) * zoom.scale).toBeCloseTo(anchor.x - 0.5);
      expect((anchor.y - zoom.y) * zoom.scale).toBeCloseTo(anchor.y - 0.5);
    });
    fc.assert(still, { seed: 1 });
  });

  test("the target is the click, not the move before it", () => {
    const click = { type: "click", points: [{ x: 0.5, y: 0.25 }] };
    expect(targetOf([{ type: "move", points: [{ x: 0, y: 0 }] }, click])?.point).toEqual(click.points[0]);
    expect(targetOf([{ type: "key" }])).toBeUndefined();
  });
});

test.each([
  [{ type: "double_click" }, "Double click"],
  [{ type: "type", args: { text: "hi\n" } }, "Type “hi↵”"],
  [{ type: "key", args: { keys: ["ctrl", "s"] } }, "Press ctrl + s"],
  [{ type: "scroll", args: { direction: "down" } }, "Scroll down ↓"],
  [{ type: "scroll", args: null }, "Scroll"],
])("%j is captioned %s", (action, caption) => {
  expect(captionOf(action)).toBe(caption);
});

test("the executed text is left out only where it repeats the arguments", () => {
  expect(distinctRaw({ type: "search", raw: '{"q": "a"}', args: { q: "a" } })).toBeUndefined();
  expect(distinctRaw({ type: "search", raw: '{"q": "b"}', args: { q: "a" } })).toBe('{"q": "b"}');
});

test("changed regions box each patch, even at opposite edges, and ignore noise", () => {
  const picture = (shade: number) => ({
    width: 60,
    height: 60,
    data: new Uint8ClampedArray(14_400).fill(shade),
  });
  const after = picture(104);
  expect(changedRegions(picture(100), after)).toEqual([]);
  for (const [x, y] of [
    [59, 0],
    [0, 6],
    [6, 12],
  ])
    after.data[(y * 60 + x) * 4] = 255;
  expect(changedRegions(picture(100), after)).toEqual([
    { x: 0.9, y: 0, width: 0.1, height: 0.1 },
    { x: 0, y: 0.1, width: 0.2, height: 0.2 },
  ]);
});

test("the ending is the last screen that exists and the last thing said", () => {
  const image = { url: "/a", width: 1, height: 1 };
  const steps = [
    { index: 0, actions: [], message: "Booked.", before: image, after: { missing: true as const } },
    { index: 1, actions: [] },
  ];
  expect(lastScreen(steps)).toEqual({ step: steps[0], side: "before" });
  expect(lastClaim(steps)).toBe(steps[0]);
});

describe("search", () => {
  const texts = searchableTexts({
    context: [{ role: "system", text: "Find a café." }],
    tools: [],
    steps: [
      { index: 0, actions: [{ type: "look", result: { text: '{"found": "Caf\\u00e9, café"}' } }] },
      { index: 1, actions: [], clipped: true },
      { index: 2, actions: [] },
    ],
    closing: [{ role: "user", text: "Nice café" }],
  });
  const hits = findHits(texts, "café", [1]);

  test("covers the context, decoded results, clipped steps and closing messages", () => {
    expect(hits.map(({ step }) => step)).toEqual([CONTEXT, 0, 0, 1, 2]);
    expect(findHits(texts, " ")).toEqual([]);
  });

  test("starts from the current step and wraps round", () => {
    expect(nextHit(hits, undefined, 1, 1)).toEqual({ step: 1, nth: 0 });
    expect(nextHit(hits, undefined, 1, -1)).toEqual({ step: 0, nth: 1 });
    expect(nextHit(hits, hits.at(-1), 2, 1)).toBe(hits[0]);
  });
});
