import { expect, test } from "vitest";
import { image, stored } from "@/tests/support/examples";
import { folderWith, readAll } from "@/tests/support/files";
import { items } from "./fixtures/parts";
import { runsIn } from "./fixtures/read";

const json = JSON.stringify;
const look = items.act("a", { type: "screenshot" });
const click = items.act("c", { type: "click", x: 50, y: 50 });
const reply = (messages, ...output) =>
  json({ model: "m", kwargs: { model: "m", messages }, response: { output } });
const turns = {
  "run/turn_000/0000_api_start.json": json({ kwargs: { model: "m", messages: [] } }),
  "run/turn_000/0002_agent_response.json": reply([], look),
  "run/turn_001/0003_screenshot_after.png": image,
  "run/turn_001/0004_computer_call_result.json": json({
    item: look,
    result: [items.screen("a", "[omitted]")],
  }),
  "run/turn_002/0007_agent_response.json": reply([items.screen("a", "[omitted]")], items.call("b", "clock")),
  "run/turn_003/0010_agent_response.json": reply([items.output("b", "Noon")], click),
};
const folder = (more = {}) => ({
  ...turns,
  "run/metadata.json": json({ trajectory_id: "t", kwargs: { messages: "Go" }, ...more }),
});
const steps = [
  { after: stored },
  { actions: [{ result: { text: "Noon" } }] },
  { before: stored, actions: [{ points: [{ x: 0.25, y: 0.5 }] }] },
];

test.each([undefined, "cua-computer-call"])("an interrupted run is rebuilt (format %s)", async (format) => {
  expect(await runsIn(folder(), { format })).toMatchObject([
    { goal: { text: "Go" }, steps, warnings: [expect.stringContaining("rebuilt")] },
  ]);
});

test("screenshots that were saved elsewhere are taken from the turns", async () => {
  const new_items = [
    look,
    items.screen("a", "/shots/a.png"),
    items.call("b", "clock"),
    items.output("b", "Noon"),
    click,
  ];
  expect(await runsIn(folder({ new_items }))).toMatchObject([{ steps, warnings: [] }]);
});

test("a turn that was cut off is named", async () => {
  const { run } = await readAll(
    folderWith({ ...folder(), "run/turn_003/0010_agent_response.json": '{"mod' }),
  );
  expect(run[0].trajectory.steps).toHaveLength(2);
  expect(run[0].warnings[0]).toMatch(/^turn_003\/0010_agent_response.json could not be read/);
});

test("turns without their metadata.json are one problem", async () => {
  expect(await readAll(folderWith(turns))).toMatchObject({
    run: [],
    problem: [{ cause: expect.stringContaining("metadata.json") }],
  });
});
