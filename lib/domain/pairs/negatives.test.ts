import { describe, expect, test } from "vitest";
import { seededRandom } from "../random";
import { groundingOf, isGroundedMinimal } from "./grounded";
import { proposeNegatives } from "./negatives";
import { NEGATIVE_KINDS } from "./terms";

const element = (id, x, y, role = "button", width = 0.08, height = 0.04) => ({
  id,
  role,
  name: id,
  box: { x, y, width, height },
});
function click(target) {
  const point = { x: target.box.x + target.box.width / 2, y: target.box.y + target.box.height / 2 };
  const [x, y] = [Math.round(point.x * 1000), Math.round(point.y * 1000)];
  return { type: "click", raw: `click(${x}, ${y})`, args: { x, y }, points: [point], target };
}
const turn = (...actions) => ({ actions });
const typing = (target) => [
  click(target),
  { type: "type", args: { text: "mug" }, target },
  { type: "key", args: { keys: ["Enter"] } },
];
const propose = (steps, labels = [1], size = { width: 1000, height: 1000 }) =>
  proposeNegatives(steps, labels, () => size);
const picks = (negatives) =>
  Object.fromEntries(negatives.map(({ kind, turn }) => [kind, turn.actions[0].target.id]));
const inside = ({ x, y }, box) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

const [aim, left, right] = [
  element("aim", 0.5, 0.5),
  element("left", 0.41, 0.5),
  element("right", 0.62, 0.5),
];
const [top, bottom] = [element("top", 0.1, 0.1), element("bottom", 0.1, 0.9)];
const elements = [top, bottom, right, left, aim];

describe("proposals", () => {
  test("one of each kind: nearest, used at the closest step, and both", () => {
    const steps = [bottom, aim, top, right].map((each) => ({ elements, ...turn(click(each)) }));
    expect(picks(propose(steps, [0, 1, -1, null]))).toEqual({
      spatial: "left",
      temporal: "bottom",
      spatiotemporal: "right",
    });
  });

  test("never the label inside the target, the card around it, or a heading", () => {
    const label = element("label", 0.505, 0.505, "button", 0.01, 0.01);
    const card = element("card", 0.45, 0.3, "button", 0.2, 0.25);
    const heading = element("heading", 0.5, 0.56, "heading");
    expect(picks(propose([{ elements: [label, card, heading, aim, top], ...turn(click(aim)) }]))).toEqual({
      spatial: "top",
    });
  });

  test("a click that leads to typing goes only to another field, and takes the typing with it", () => {
    const [field, other] = [element("field", 0.5, 0.45, "textbox"), element("other", 0.8, 0.8, "searchbox")];
    expect(propose([{ elements: [...elements, field], actions: typing(field) }])).toEqual([]);
    const [{ turn: made }] = propose([{ elements: [...elements, field, other], actions: typing(field) }]);
    expect(made.actions).toMatchObject([
      { raw: "click(840, 820)", target: other },
      { args: { text: "mug" }, target: other },
      { type: "key" },
    ]);
  });

  test("a script that names elements by id is clicked elsewhere, but not filled where roles are unknown", () => {
    const bare = [aim, left].map(({ box }, id) => ({ id: `${id + 7}`, box }));
    const call = (code) => [
      { elements: bare, ...turn({ type: "browser", raw: code, args: { code }, target: bare[0] }) },
    ];
    expect(propose(call("click('7')"))).toMatchObject([{ turn: turn({ args: { code: "click('8')" } }) }]);
    expect(propose(call("fill('7', 'mug')"))).toEqual([]);
  });

  test.each([
    ["a step with no elements", { ...turn(click(aim)) }],
    ["a target that is not listed", { elements: [left, right], ...turn(click(aim)) }],
    ["two targets", { elements, ...turn(click(aim), click(top)) }],
    ["a scroll over an element", { elements, ...turn({ type: "scroll", points: click(aim).points }) }],
    ["a drag", { elements, ...turn({ type: "drag", points: [...click(aim).points, ...click(top).points] }) }],
    ["a message", { elements, actions: [], message: "Done." }],
  ])("none for %s", (_, step) => expect(propose([step])).toEqual([]));

  test("on random screens each is another real element, apart from the target, once, and of its kind", () => {
    const random = seededRandom(8);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const kinds = new Set();
    for (let round = 0; round < 150; round++) {
      const screen = Array.from({ length: 12 }, (_, id) =>
        element(
          `e${id}`,
          random() * 0.8,
          random() * 0.8,
          pick(["button", "link", "textbox"]),
          0.02 + random() * 0.18,
          0.02 + random() * 0.18,
        ),
      );
      const targets = Array.from({ length: 5 }, () => pick(screen));
      const steps = targets.map((target) => ({
        elements: screen,
        actions: target.role === "textbox" ? typing(target) : [click(target)],
      }));
      const labels = steps.map(() => pick([1, 1, 0, -1, null]));
      const negatives = propose(steps, labels);
      expect(propose(steps, labels)).toEqual(negatives);
      expect(new Set(negatives.map(({ step, turn }) => `${step} ${turn.actions[0].target.id}`)).size).toBe(
        negatives.length,
      );
      for (const { step, kind, turn } of negatives) {
        const { target, args } = turn.actions[0];
        const [a, b] = [target.box, targets[step].box];
        expect([
          labels[step],
          screen.includes(target),
          inside({ x: args.x / 1000, y: args.y / 1000 }, a),
        ]).toEqual([1, true, true]);
        expect(
          a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
        ).toBe(false);
        expect(targets.includes(target)).toBe(kind !== "spatial");
        if (turn.actions.length > 1) expect(target.role).toBe("textbox");
        expect(isGroundedMinimal(steps[step], steps[step], turn)).toBe(true);
        kinds.add(kind);
      }
    }
    expect(kinds).toEqual(new Set(NEGATIVE_KINDS));
  });
});

describe("grounded and minimal", () => {
  const good = turn(click(aim));
  const nowhere = [{ x: 0.95, y: 0.05 }];

  test("holds for two real elements, known by target or by point alone", () => {
    expect(isGroundedMinimal({ elements }, good, turn(click(left)))).toBe(true);
    expect(isGroundedMinimal({ elements }, good, turn({ type: "click", points: click(left).points }))).toBe(
      true,
    );
  });

  test.each([
    ["another type of action", turn({ ...click(left), type: "double_click" })],
    ["a further action", turn(click(left), { type: "key" })],
    ["an element of another screen", turn(click(element("gone", 0.8, 0.2)))],
    ["empty space", turn({ type: "click", points: nowhere })],
    ["a real target with its point elsewhere", turn({ ...click(left), points: nowhere })],
    ["no place at all", turn({ type: "click" })],
    ["a message", { actions: [], message: "Done." }],
  ])("fails for %s, on either side", (_, other) => {
    expect([
      isGroundedMinimal({ elements }, good, other),
      isGroundedMinimal({ elements }, other, good),
    ]).toEqual([false, false]);
  });

  test("is unknown where the step lists no elements", () => {
    expect(groundingOf(good, turn(click(left)))).toBeNull();
  });
});
