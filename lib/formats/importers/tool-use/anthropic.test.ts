import { expect, test } from "vitest";
import { png } from "@/tests/support/files";
import { agent, blocks, user } from "./fixtures/parts";
import { runOf } from "./fixtures/read";

const acts = (input, id = "c") => agent([blocks.use(id, "computer", input)]);
const sees = (picture, id = "c") => user([blocks.result(id, [blocks.picture(picture)])]);
const opening = [
  user("Go"),
  acts({ action: "screenshot" }),
  sees(),
  acts({ action: "mouse_move", coordinate: [20, 10] }),
];
const [mouse, there] = [
  { x: 0.1, y: 0.1 },
  { x: 0.25, y: 0.5 },
];
const coordinate = [50, 50];

test.each([
  [{ action: "left_click", coordinate, text: "shift" }, "click", [there]],
  [{ action: "left_click" }, "click", [mouse]],
  [{ action: "right_click", coordinate }, "right_click", [there]],
  [{ action: "middle_click", coordinate }, "middle_click", [there]],
  [{ action: "double_click", coordinate }, "double_click", [there]],
  [{ action: "triple_click", coordinate }, "triple_click", [there]],
  [{ action: "left_click_drag", coordinate }, "drag", [mouse, there]],
  [{ action: "left_click_drag", start_coordinate: [100, 0], coordinate }, "drag", [{ x: 0.5, y: 0 }, there]],
  [{ action: "left_mouse_down" }, "left_mouse_down", [mouse]],
  [{ action: "left_mouse_up" }, "left_mouse_up", [mouse]],
  [{ action: "scroll", coordinate, scroll_direction: "up" }, "scroll", [there]],
  [{ action: "zoom", region: [0, 0, 100, 100] }, "zoom", [there]],
  [{ action: "key", text: "ctrl+s" }, "key", undefined],
  [{ action: "hold_key", text: "shift", duration: 1 }, "key", undefined],
  [{ action: "type", text: "Hi" }, "type", undefined],
  [{ action: "wait", duration: 1 }, "wait", undefined],
  [{ action: "cursor_position" }, "cursor_position", undefined],
])("%j is placed on the screenshot before it", async (input, type, points) => {
  const { steps } = await runOf({ messages: [...opening, acts(input), sees(await png(400, 400))] });
  expect(steps[2].before).toBe(steps[0].after);
  expect([steps[2].actions[0].type, steps[2].actions[0].points]).toEqual([type, points]);
});

test("a zoomed picture does not become the screen", async () => {
  const click = { ...blocks.use("d", "left_click", { coordinate }), toolset_name: "computer" };
  const zoom = acts({ action: "zoom", region: [0, 0, 10, 10] });
  const { steps } = await runOf({ messages: [...opening, zoom, sees(await png(400, 400)), agent([click])] });
  expect(steps[2].actions[0].result.images).toHaveLength(1);
  expect(steps[3]).toMatchObject({ before: steps[0].after, actions: [{ type: "click", points: [there] }] });
});

const plain = [user("Go"), agent([blocks.text("Done")])];
test.each([
  ["plain text as a list", plain, "openai-chat"],
  ["plain text with a model", { model: "claude", max_tokens: 9, messages: plain }, "openai-chat"],
  ["a system prompt", { system: "Be brief", messages: plain }, "anthropic"],
  ["a batch request", { custom_id: "a", params: { system: "Be brief", messages: plain } }, "anthropic"],
  ["a list that opens with a picture", [user([blocks.picture(), blocks.text("Go")]), plain[1]], "anthropic"],
  [
    "a reply that is also the last message",
    { messages: plain, response: { ...plain[1], stop_reason: "end_turn" } },
    "anthropic",
  ],
])("%s is one step", async (_, record, format) => {
  expect(await runOf(record)).toMatchObject({ format, goal: { text: "Go" }, steps: [{ message: "Done" }] });
});

test("a bare list that opens with plain text keeps its calls", async () => {
  const { steps } = await runOf([...opening]);
  expect(steps[1]).toMatchObject({ before: steps[0].after, actions: [{ type: "move", points: [mouse] }] });
});

test("a PDF is left out with a warning", async () => {
  const source = { type: "base64", media_type: "application/pdf", data: "A".repeat(400) };
  const { goal, warnings } = await runOf([user([{ type: "document", title: "Terms", source }]), plain[1]]);
  expect(goal.text).toBe("Terms\n\n[300 bytes of encoded data left out]");
  expect(warnings).toHaveLength(1);
});
