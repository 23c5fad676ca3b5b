import { expect, test } from "vitest";
import { references, runIn, screens } from "./fixtures/screens";

const folder = (result, numbers = []) => ({
  "t/result.json": JSON.stringify({ task: "Go", ...result }),
  ...Object.fromEntries(numbers.map((n) => [`t/trajectory/${n}_full_screenshot.png`, screens[n]])),
});
const clicks = (count) => ({ action_history: Array(count).fill("<a> -> CLICK"), thoughts: [] });
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const numberOf = (reference) => references.indexOf(reference);

test.each([
  ["0 to N", 11, range(0, 11), range(0, 10), 11, []],
  ["1 to N + 1", 2, [1, 2, 3], [1, 2], 3, []],
  ["1 to N", 2, [1, 2], [1, 2], -1, [/1 to 2 .* timing is uncertain/]],
  ["with a gap", 2, [0, 2], [0, -1], 2, [/Screenshot 1 is missing/]],
  ["not at all", 1, [], [-1], -1, [/No screenshots/]],
])("screenshots numbered %s", async (_, count, numbers, before, final, warnings) => {
  const run = await runIn(folder(clicks(count), numbers));
  expect(run.steps.map((step) => numberOf(step.before))).toEqual(before);
  expect(numberOf(run.steps.at(-1).after)).toBe(final);
  expect(run.warnings).toEqual(warnings.map((warning) => expect.stringMatching(warning)));
});

test("spare screenshots and thoughts close the run, and add no step", async () => {
  const run = await runIn(folder({ ...clicks(1), thoughts: ["First", "That is all"] }, range(0, 3)));
  expect(run.steps).toMatchObject([{ reasoning: "First" }]);
  expect(run.closing).toMatchObject([{ text: "That is all" }, { images: references.slice(2, 4) }]);
});

test("a run with no action keeps its answer and its screen", async () => {
  const run = await runIn(folder({ ...clicks(0), final_result_response: "Blocked" }, [0]));
  expect(run).toMatchObject({ steps: [], closing: [{ images: [references[0]] }, { text: "Blocked" }] });
});

test("in the second schema each entry names its screenshot, and a judge's label stays in metadata", async () => {
  const action_history = [
    {
      step: 0,
      screenshot: "a.png",
      action: "CLICK coords(50, 50) -> the map",
      action_status: "FAILED",
      thought: "Try",
    },
    { step: 1, screenshot: "b.png", action: "TASK_COMPLETE -> ANSWER: No map", thought: null },
  ];
  const run = await runIn({
    ...folder({ action_history, agent_final_answer: "No map", predicted_label: 0 }),
    "t/trajectory/a.png": screens[0],
    "t/trajectory/b.png": screens[1],
  });
  expect(run).toMatchObject({
    steps: [
      {
        reasoning: "Try",
        before: references[0],
        after: references[1],
        actions: [{ points: [{ x: 0.25, y: 0.5 }], result: { error: true } }],
      },
      { message: "No map", actions: [{ type: "finish" }] },
    ],
    metadata: { predicted_label: 0 },
    warnings: [],
  });
});
