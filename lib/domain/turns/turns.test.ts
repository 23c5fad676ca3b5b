import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BETTER_FIELD, withBetterActions } from "../rubric/better";
import { checkRubric } from "../rubric/check";
import { presets } from "../rubric/presets";
import { whyNotTurn } from "./check";
import { describeTurn } from "./describe";
import { readTurn } from "./read";
import { retarget } from "./retarget";
import { rewrite } from "./rewrite";

const size = { width: 1280, height: 720 };
const early = { id: "12", role: "button", name: "19:00", box: { x: 0.2, y: 0.4, width: 0.1, height: 0.2 } };
const late = { id: "7", role: "link", name: "Tom's", box: { x: 0.7, y: 0.2, width: 0.1, height: 0.1 } };
const step = { elements: [{ id: "page", box: { x: 0, y: 0, width: 0.9, height: 0.9 } }, early, late] };
const centres = new Map([
  [early, { x: 0.25, y: 0.5 }],
  [late, { x: 0.75, y: 0.25 }],
]);

/** How runs write a click at a point, in whole pixels or as fractions. */
const AT_POINT = {
  pixels: (x, y) => [{ raw: `click(${x}, ${y})`, args: { x, y } }],
  json: (x, y) => [{ raw: `{"button":"left","x":${x},"y":${y}}`, args: { button: "left", x, y } }],
  coordinate: (x, y) => [{ args: { action: "left_click", coordinate: [x, y] } }],
  "a move first": (x, y) => [
    { type: "move", raw: `pyautogui.moveTo(x=${x}, y=${y})`, args: { x, y } },
    { raw: "pyautogui.click()\ntime.sleep(1)", args: {} },
  ],
};
const clickAt = (style, x, y) => ({
  actions: style(x, y).map((action) => ({
    type: "click",
    ...action,
    points: [{ x: x / size.width, y: y / size.height }],
  })),
});

describe("retarget", () => {
  test.each(Object.entries(AT_POINT))("gives what the run would have written, for %s", (_, style) => {
    // Not multiples of 8 or 9, whose fractions are short and are read as rounded.
    const pixel = fc.tuple(
      fc.nat(150).map((n) => n * 8 + 3),
      fc.nat(75).map((n) => n * 9 + 4),
    );
    const property = fc.property(pixel, pixel, (from, [x, y]) => {
      const moved = retarget(clickAt(style, ...from), { x: x / size.width, y: y / size.height }, {}, size);
      expect(moved).toEqual(clickAt(style, x, y));
      expect(whyNotTurn(JSON.stringify(moved))).toBeNull();
    });
    fc.assert(property, { seed: 8, numRuns: 200 });
  });

  const ON_ELEMENT = {
    fractions: (_, { x, y }) => [
      { raw: `pyautogui.click(x=${x}, y=${y})`, args: { x, y }, points: [{ x, y }] },
    ],
    thousandths: (_, { x, y }) => [{ args: { start_box: [x * 1000, y * 1000] }, points: [{ x, y }] }],
    "a scaled screen": (_, { x, y }) => [
      {
        raw: `pyautogui.click(${x * 1280}, ${y * 720})`,
        args: { coordinate: [x * 640, y * 360] },
        points: [{ x, y }],
      },
    ],
    "an index": ({ id }) => [
      {
        raw: `{"click_element":{"index":${id},"num_clicks":12}}`,
        args: { index: Number(id), num_clicks: 12 },
      },
    ],
    "a script": ({ id }) => [{ args: { code: `fill('${id}', '12')` } }],
    "a log": ({ role, name }) => [{ raw: `[${role}] ${name} -> CLICK` }],
    "typing its name": (_, point) => [
      { raw: `click(${point.x * 1280}, ${point.y * 720})`, points: [point] },
      { type: "type", raw: 'type("19:00")', args: { text: "19:00" } },
    ],
  };
  test.each(Object.entries(ON_ELEMENT))("snaps to the smallest element, for %s", (_, style) => {
    const on = (target) => ({
      actions: style(target, centres.get(target)).map((action) => ({ type: "click", ...action, target })),
    });
    expect(retarget(on(early), { x: 0.71, y: 0.29 }, step, size)).toEqual(on(late));
    expect(retarget(on(late), early, step, size)).toEqual(on(early));
    expect(retarget(on(early), { x: 0.21, y: 0.41 }, step, size)).toEqual(on(early));
  });

  test("leaves no comment on the old place, and no element where there is none", () => {
    const action = {
      type: "click",
      raw: '# Click "19:00"\npyautogui.click(320, 360)  # the first',
      points: [centres.get(early)],
      target: early,
    };
    expect(retarget({ actions: [action] }, { x: 0.95, y: 0.95 }, step, size).actions).toEqual([
      { type: "click", raw: "pyautogui.click(1216, 684)", points: [{ x: 0.95, y: 0.95 }] },
    ]);
  });

  test.each([
    [
      "a worked-out point",
      { raw: "pyautogui.click(a, b)", args: { x: 320, y: 360 }, points: [centres.get(early)] },
      late,
    ],
    ["a call with no place", { raw: "scroll(0, 400)", points: [{ x: 0.5, y: 0.5 }] }, late],
    ["an element with no id", { args: { index: 12 }, target: early }, { box: late.box }],
    ["a tool call", { args: { query: "hours" } }, late],
  ])("refuses %s", (_, action, place) => {
    expect(retarget({ actions: [{ type: "click", ...action }] }, place, step, size)).toBeNull();
  });
});

describe("rewrite", () => {
  test("puts any text where the old one stood", () => {
    const property = fc.property(fc.string({ unit: "binary" }), (text) => {
      for (const spell of [
        (text) => `type(${JSON.stringify(text)})`,
        (text) => `{"text": ${JSON.stringify(text)}, "n": 1}`,
      ]) {
        const action = { type: "type", raw: spell("type"), args: { text: "type", n: 1 } };
        expect(rewrite(action, "type", { text, n: 1 }, {}).raw).toBe(spell(text));
      }
    });
    fc.assert(property, { seed: 8, numRuns: 200 });
    const written = { type: "type", raw: "pyautogui.write(message='a')", args: { message: "a", text: "a" } };
    expect(rewrite(written, "type", { message: "it's", text: "it's" }, {}).raw).toBe(
      "pyautogui.write(message='it\\'s')",
    );
  });

  test("moves the point and the element with the arguments, and drops what cannot follow", () => {
    const click = {
      type: "click",
      raw: "click(320, 360)",
      args: { x: 320, y: 360 },
      points: [centres.get(early)],
      target: early,
    };
    expect(rewrite(click, "click", { x: 960, y: 180 }, step, size)).toEqual(
      retarget({ actions: [click] }, late, step, size).actions[0],
    );
    expect(rewrite(click, "open", { url: "/" }, step, size)).toEqual({ type: "open", args: { url: "/" } });
    expect(
      rewrite({ type: "click", args: { index: 12 }, target: early }, "click", { index: 7 }, step).target,
    ).toBe(late);
  });
});

test.each([
  [{ actions: [{ type: "click", target: early }] }, "Click “19:00”"],
  [{ actions: [{ type: "right_click", points: [{ x: 0.25, y: 0.5 }] }] }, "Right click at 25%, 50%"],
  [{ actions: [{ type: "get_order", args: { id: "W1", items: [2] } }] }, "Get order: W1, 2"],
  [{ actions: [], message: "It\nfailed." }, "Say “It failed.”"],
])("a turn in words: %#", (turn, words) => expect(describeTurn(turn)).toBe(words));

test("whatever the server accepts, the browser can read and describe", () => {
  const action = fc.record(
    {
      type: fc.constantFrom("type", "key", "scroll", "x"),
      args: fc.jsonValue(),
      raw: fc.oneof(fc.string(), fc.nat()),
    },
    { requiredKeys: [] },
  );
  const text = fc.oneof(
    fc.json(),
    fc.array(action).map((actions) => JSON.stringify({ actions })),
  );
  const property = fc.property(text, (value) => {
    fc.pre(whyNotTurn(value) === null);
    expect(describeTurn(readTurn(value))).toMatch(/^.{1,120}$/su);
  });
  fc.assert(property, { seed: 8, numRuns: 50, maxSkipsPerRun: 1000 });
});

test("every preset can take the standard field, which cannot be made to count", () => {
  for (const preset of Object.values(presets)) {
    const on = withBetterActions(preset, true);
    expect(checkRubric(on)).toEqual([]);
    expect(withBetterActions(on, false)).toEqual(preset);
  }
  const wrong = { ...BETTER_FIELD, key: "other", optional: undefined, compared: undefined };
  const problems = checkRubric({ ...presets.ternary, fields: [...presets.ternary.fields, wrong] });
  expect(problems.map(({ path }) => path.at(-1))).toEqual(["key", "optional", "compared"]);
});
