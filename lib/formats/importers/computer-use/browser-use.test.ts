import { expect, test } from "vitest";
import { png } from "@/tests/support/files";
import { references, runIn, screens } from "./fixtures/screens";

const screenshot = screens[0].toString("base64");
const item = (action, state = {}, result = []) => ({
  model_output: { action },
  result,
  state: { url: "https://a.test/", ...state },
});
const file = (...history) => ({ "run/history.json": JSON.stringify({ history }) });
const quarter = { x: 0.25, y: 0.25, width: 0.25, height: 0.25 };

test("a file of 2024 has single objects, a misspelt key and a list of the page's elements", async () => {
  const { steps } = await runIn(
    file({
      model_output: {
        current_state: { valuation_previous_goal: "Fine", memory: "", next_goal: "Agree" },
        action: { click_element: { index: 2 }, done: null },
      },
      result: { extracted_content: "Clicked" },
      state: { screenshot, items: [{ index: 2, text: '<button id="b">Agree\nAgree</button>' }] },
    }),
  );
  expect(steps).toMatchObject([
    {
      before: references[0],
      reasoning: "Previous goal: Fine\n\nNext goal: Agree",
      actions: [
        { type: "click", target: { id: "2", role: "button", name: "Agree" }, result: { text: "Clicked" } },
      ],
    },
  ]);
});

test.each([
  [{ input_text: { index: 1, text: "pier" } }, { type: "type", args: { text: "pier" } }],
  [{ send_keys: { keys: "Control+a" } }, { type: "key", args: { keys: ["Control", "a"] } }],
  [{ scroll_up: {} }, { type: "scroll", args: { direction: "up" } }],
  [{ scroll: { down: true } }, { type: "scroll", args: { direction: "down" } }],
  [{ click: { coordinate_x: 50, coordinate_y: 50 } }, { type: "click", points: [{ x: 0.25, y: 0.5 }] }],
  [{ save_row: { town: "Ayr" } }, { type: "save_row", args: { town: "Ayr" } }],
])("%j", async (action, wanted) => {
  expect((await runIn(file(item([action], { screenshot })))).steps[0].actions).toMatchObject([wanted]);
});

test("an action that never ran has no result, and a reply that could not be read shows its error", async () => {
  const { steps } = await runIn(
    file(item([{ go_back: {} }, { wait: {} }], {}, [{ error: "No page" }]), {
      ...item([], {}, [{ error: "Bad JSON" }]),
      model_output: null,
    }),
  );
  expect(steps.map(({ actions }) => actions.map(({ result }) => result))).toEqual([
    [{ text: "No page", error: true }, undefined],
    [{ text: "Bad JSON", error: true }],
  ]);
  expect(steps.map(({ context }) => context?.[0].text)).toEqual(["https://a.test/", undefined]);
});

test.each([
  ["beside the file", "run/step_1.png", true],
  ["in the run's own folder, anywhere", "saved/agent_7/screenshots/step_1.png", true],
  ["in another run's folder", "saved/agent_8/screenshots/step_1.png", false],
])("a screenshot %s", async (_, path, found) => {
  const screenshot_path = "C:\\Temp\\agent_7\\screenshots\\step_1.png";
  const { steps } = await runIn({ ...file(item([], { screenshot_path })), [path]: screens[1] });
  expect(steps[0].before).toBe(found ? references[1] : "missing:screenshots/step_1.png");
});

test("a box is drawn only where its place on the screenshot is known", async () => {
  const click = (element, state = {}, result = []) =>
    item([{ click: { index: 1 } }], { screenshot, interacted_element: [element], ...state }, result);
  const bounds = { x: 50, y: 25, width: 50, height: 25 };
  const dense = (await png(2560, 100)).toString("base64");
  const { steps } = await runIn(
    file(
      click({ bounds }),
      item([{ scroll: { down: true } }]),
      click({ bounds }),
      click({ bounds: { ...bounds, y: 900 } }, {}, [{ metadata: { click_x: 75, click_y: 37.5 } }]),
      click({
        viewport_coordinates: { top_left: { x: 100, y: 50 }, width: 100, height: 50 },
        viewport_info: { width: 400, height: 200 },
      }),
      click({ bounds }, { url: "https://b.test/" }),
      click({ bounds }, { url: "https://c.test/", screenshot: dense }),
    ),
  );
  expect(steps.map(({ actions }) => actions[0].target?.box)).toEqual([
    quarter,
    undefined,
    undefined,
    quarter,
    quarter,
    quarter,
    undefined,
  ]);
});

test("the answer is said once, a judge's verdict stays in metadata, and a kept prompt gives the goal", async () => {
  const result = [{ is_done: true, extracted_content: "Six", judgement: { verdict: false } }];
  const run = await runIn(
    file({
      ...item([{ done: { text: "Six", success: true } }], {}, result),
      state_message: "<user_request>\nCount\n</user_request>",
    }),
  );
  const { metadata, ...shown } = run.steps[0];
  expect(run.goal.text).toBe("Count");
  expect(shown.message).toBe("Six");
  expect(shown.actions).toEqual([{ type: "finish", args: { success: true } }]);
  expect(metadata.result).toMatchObject([{ judgement: { verdict: false } }]);
});
