import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { protocol } from "@/lib/domain/environment/protocol";
import { seededRandom } from "@/lib/domain/random";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import { Tab } from "../browser";
import { playersOf } from "./player";
import { rollOut } from "./routes";
import { startEnvironment } from "./server";

const runs = readFileSync("examples/demo/runs/runs.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const runOf = (id) => runs.find((run) => run.id === id);

let environment;
beforeAll(async () => (environment = await startEnvironment()));
afterAll(() => environment.close());

const post = (route, body) =>
  fetch(`${environment.url}/${route}`, { method: "POST", body: JSON.stringify(body) });
const call = async (route, body) => protocol[route].reply.parse(await (await post(route, body)).json());
const request = (id, step, action, seed = 1) => ({ run: runOf(id), step, action, seed, screenshots: false });
const given = (...actions) => ({ kind: "given", turn: { actions } });
const click = (x, y) => ({ type: "click", points: [{ x, y }] });
const key = (...keys) => ({ type: "key", args: { keys } });
const type = (text) => ({ type: "type", args: { text } });
const scroll = { type: "scroll", args: { direction: "down" } };
const controls = ({ steps }) =>
  steps.map(({ actions }) => actions[0]?.target?.id ?? actions[0]?.type ?? "says");

test("every recorded run replays, and only those that got exactly what was asked return 1", async () => {
  const ends = await Promise.all(
    runs.map(({ id, steps }) => call("rollout", request(id, steps.length - 1, { kind: "recorded" }))),
  );
  expect(runs.filter((_, index) => ends[index].return === 1).map(({ id }) => id)).toEqual([
    "kettle-2",
    "table-for-two-1",
    "table-for-two-4",
    "table-for-two-5",
    "cheapest-mug-1",
    "cheapest-mug-3",
  ]);
  expect(ends.map(({ steps }) => steps[0].elements.map(({ id }) => id))).toEqual(
    runs.map(({ steps }) => steps.at(-1).elements.map(({ id }) => id)),
  );
});

test("restores made at once agree with rollouts, and a scroll alone changes the state", async () => {
  const run = runOf("harbour-dinner-2");
  const restored = await Promise.all([0, 1, 2, 1].map((step) => call("restore", { run, step })));
  const rolled = await call("rollout", request(run.id, 1, { kind: "recorded" }));
  const [start, scrolled, opened, again] = restored.map(({ state }) => state);
  expect(new Set([start, scrolled, opened]).size).toBe(3);
  expect([again, rolled.state]).toEqual([scrolled, scrolled]);
});

test.each([
  ["harbour-dinner-2", "bookings", {}, "There is no booking."],
  [
    "table-for-two-2",
    "bookings",
    {},
    "There is 1 booking: Saffron Yard, for 2 on Friday at 19:30, without the tasting menu.",
  ],
  [
    "kettle-1",
    "orders",
    { product: "Goose" },
    "There is 1 order matching “Goose”: Gooseneck kettle, at £54, with gift wrap.",
  ],
  ["kettle-3", "orders", { product: "goose" }, "There is no order matching “goose”."],
])("a check reads what %s left on the site", async (id, name, args, answer) => {
  expect((await call("check", { run: runOf(id), name, args })).answer).toBe(answer);
});

describe("a given turn", () => {
  test("hits what is at its point, whatever its target says", async () => {
    const [right, wrong] = ["table-for-two-1", "table-for-two-2"].map((id) => runOf(id).steps[3].actions[0]);
    const confirm = runOf("table-for-two-1").steps[4].actions[0];
    const returned = async (time) =>
      (await call("rollout", request("table-for-two-2", 3, given(time, confirm)))).return;
    expect(await returned({ type: "click", points: right.points })).toBe(1);
    expect(await returned({ ...right, points: wrong.points })).toBe(0);
  });

  test("may leave text in the search box or scroll the page, and the policy copes", async () => {
    const box = runOf("kettle-3").steps[0].actions[0];
    const typed = await call("rollout", request("kettle-3", 0, given(box, type("pan"))));
    const search = typed.steps.findIndex(
      ({ actions }) => actions[0]?.target?.id === "search" && actions.length > 2,
    );
    expect(typed.steps[search + 1].elements.map(({ id }) => id)).toContain("product:gooseneck");
    const scrolled = await call("rollout", request("table-for-two-1", 0, given(key("End"))));
    expect(scrolled.steps[1].actions).toMatchObject([{ type: "scroll", args: { direction: "up" } }]);
  });

  test("ends the run if it is a message", async () => {
    const action = { kind: "given", turn: { actions: [], message: "Done." } };
    expect(await call("rollout", request("table-for-two-1", 4, action))).toMatchObject({
      steps: [{ message: "Done." }],
      return: 0,
    });
  });
});

test("sampling finds each of the policy's other turns, and then says that there is none", async () => {
  const besides = [turnOf(runOf("kettle-3").steps[1])];
  for (;;) {
    const reply = await call("rollout", request("kettle-3", 1, { kind: "sampled", besides }));
    if (reply.noAlternative) break;
    besides.push(turnOf(reply.steps[0]));
  }
  expect(controls({ steps: besides }).sort()).toEqual(["go:offers", "product:gooseneck", "product:stovetop"]);
});

test("the seed decides the rollout", async () => {
  const draw = (seed) => call("rollout", request("kettle-3", 0, { kind: "recorded" }, seed));
  const replies = await Promise.all(Array.from({ length: 150 }, (_, seed) => draw(seed)));
  expect(await draw(7)).toEqual(replies[7]);
  expect(new Set(replies.map((reply) => reply.return))).toEqual(new Set([0, 1]));
  expect(replies.flatMap(controls)).toEqual(
    expect.arrayContaining(["go:offers", "product:stovetop", "wrap"]),
  );
});

test("after any input, the policy ends by itself, and remembered and fresh rollouts agree", async () => {
  const tab = await Tab.open();
  const { fresh, remembering } = playersOf(tab);
  const random = seededRandom(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  try {
    for (let seed = 0; seed < (process.env.TEST_THOROUGH ? 60 : 5); seed++) {
      const { id, steps } = pick(runs);
      const step = Math.floor(random() * steps.length);
      const { box } = pick(steps[step].elements);
      const inputs = [click(random(), random()), scroll, key("Tab"), key("Enter"), key("End"), type("mug")];
      const turn = given(click(box.x + box.width / 2, box.y + box.height / 2), pick(inputs), pick(inputs));
      const asked = request(id, step, turn, seed);
      await rollOut(remembering, asked);
      const played = await fresh((player) => rollOut(player, asked));
      expect(await rollOut(remembering, asked)).toEqual(played);
      expect(played.steps.at(-1).message).not.toBe("I could not finish this.");
    }
  } finally {
    await tab.close();
  }
}, 300_000);

test("what it cannot do is refused with the reason", async () => {
  const run = runOf("kettle-3");
  const moved = structuredClone(run);
  moved.steps[0].actions[0].points = [{ x: 0.1, y: 0.9 }];
  for (const [route, body, status, reason] of [
    [
      "restore",
      { run: { goal: { text: "Fix the bug." }, steps: [] }, step: 0 },
      422,
      /not made on the demo site/,
    ],
    ["restore", { run, step: 6 }, 422, /only 5 steps/],
    ["restore", { run: moved, step: 1 }, 422, /step 1 misses/],
    ["restore", { run }, 400, /step/],
    ["rollout", request(run.id, 0, given({ type: "bash" })), 422, /cannot play this "bash"/],
    ["rollout", request(run.id, 0, given(key("ctrl", "Nope"))), 422, /no "Control\+Nope"/],
    ["check", { run, name: "refunds", args: {} }, 422, /no check "refunds"/],
    ["reset", {}, 404, /POST to \/describe/],
  ]) {
    const response = await post(route, body);
    expect([response.status, (await response.json()).error]).toEqual([status, expect.stringMatching(reason)]);
  }
});
