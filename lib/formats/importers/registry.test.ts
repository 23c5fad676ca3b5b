import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { trajectorySchema } from "@/lib/domain/trajectory/schema";
import { folderWith, lines, png, readAll } from "@/tests/support/files";
import { importers } from "./registry";

const image = await png(200, 100);
const stored = expect.stringMatching(/^sha256:/);
const call = (name, args) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "c", function: { name, arguments: args } }],
});
const result = (content) => ({ role: "tool", tool_call_id: "c", content });
const box = { x: 0.4, y: 0.4, width: 0.2, height: 0.2 };

/** For each format: the lines of a file, and what they give. */
const examples = {
  goldstep: [
    [
      {
        id: 7,
        goal: "Go",
        seed: 3,
        steps: [{ reasoning: null }, { message: `See data:image/png;base64,${image.toString("base64")}.` }],
        gold: { labels: [1, -1] },
      },
    ],
    {
      trajectory: {
        id: "7",
        metadata: { seed: 3 },
        steps: [{}, { message: "See [image].", context: [{ images: [stored] }] }],
      },
      labels: { "steps.0.label": { value: 1 }, "steps.1.label": { value: -1 } },
    },
  ],
  "openai-chat": [
    [
      [
        { role: "user", content: [{ type: "text", text: "Go" }] },
        call("computer", { action: "screenshot" }),
        result(`local_base64_img: ${image.toString("base64")}`),
        call("computer", '{"action":"mouse_move","coordinate":[50,50]}'),
        call("computer", { action: "left_click" }),
        result("clicked"),
      ],
    ],
    {
      trajectory: {
        goal: { text: "Go" },
        steps: [
          { after: stored },
          {},
          {
            before: stored,
            actions: [{ type: "click", points: [{ x: 0.25, y: 0.5 }], result: { text: "clicked" } }],
          },
        ],
      },
    },
  ],
  agentprocessbench: [
    [
      {
        data_source: "qa",
        query_index: 0,
        sample_index: 2,
        question: "Where?",
        ground_truth: { target: ["Paris"] },
        messages: [
          { role: "user", content: "Answer" },
          call("search", "{}"),
          result("Lyon"),
          { role: "assistant", content: "Lyon" },
        ],
        step_labels: { 1: 0, 3: -1 },
        final_label: -1,
      },
    ],
    {
      trajectory: { id: "qa:0:2", goal: { id: "qa:0", text: "Where?", reference: "Paris" } },
      labels: { "steps.0.label": { value: 0 }, "steps.1.label": { value: -1 }, "run.result": { value: -1 } },
    },
  ],
  agentnet: [
    [
      {
        task_id: "t",
        user_task_description: "Go",
        steps: [
          {
            image: "0.png",
            action: "pyautogui.click(x=0.5, y=0.5)",
            ground_truth_actions: [{ metadata: { bboxes: [{ rel_bbox: Object.values(box) }] } }],
          },
          {
            image: "0.png",
            action: "computer.terminate(status='success')",
            inner_monologue: { thought: "Done" },
          },
        ],
      },
    ],
    {
      trajectory: {
        steps: [{ before: stored, after: stored, actions: [{ target: { box } }] }, { reasoning: "Done" }],
      },
    },
  ],
  osworld: [
    [
      { step_num: 1, action: "# Open\npyautogui.click(50, 50)", screenshot_file: "images/0.png" },
      { step_num: 2, action: "DONE", screenshot_file: "images/0.png" },
      { Error: "Time limit" },
    ],
    {
      trajectory: {
        goal: { text: "Open it" },
        policy: { name: "agent" },
        reward: 1,
        closing: [{ text: "Time limit" }],
        steps: [
          { reasoning: "Open", actions: [{ points: [{ x: 0.25, y: 0.5 }] }] },
          { before: stored, actions: [{ type: "finish" }] },
        ],
      },
    },
  ],
};

const RUN = "agent/calc/t1/traj.jsonl";
const importOf = (records) =>
  folderWith({
    [RUN]: lines(...records),
    "agent/calc/t1/images/0.png": image,
    "agent/calc/t1/result.txt": "1.0\r\n",
    "tasks/examples/calc/t1.json": '\ufeff{"instruction":"Open it"}',
  });

test.each(importers)("$id is detected and read", async ({ id }) => {
  const [records, expected] = examples[id];
  expect(await readAll(importOf(records))).toMatchObject({
    problem: [],
    run: [{ format: id, warnings: [], ...expected }],
  });
});

/** Replaces the nth value of a JSON tree. */
function mutate(records, nth, replacement) {
  let count = 0;
  JSON.stringify(records, (_, value) => (count++, value));
  let left = 1 + (nth % (count - 1));
  return JSON.parse(JSON.stringify(records, (_, value) => (left-- === 0 ? replacement : value)));
}

test.each(importers)("damaged $id input ends in a valid run or a named problem", async ({ id }) => {
  const root = importOf([]);
  const script = fc.string({
    unit: fc.constantFrom("pyautogui.click", "(", ")", "[", "]", "'", "1", ",", "x", "=", "-", "*", "\n"),
  });
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    script,
    fc.constantFrom(undefined, null, "__proto__", [], {}, -1),
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(), junk, fc.constantFrom(id, undefined), async (nth, replacement, format) => {
      writeFileSync(join(root, RUN), lines(...mutate(examples[id][0], nth, replacement)));
      const { run, problem } = await readAll(root, { only: RUN, format });
      expect(run.length + problem.length).toBeGreaterThan(0);
      for (const { trajectory } of run) trajectorySchema.parse(trajectory);
      for (const { cause } of problem)
        expect(cause).not.toMatch(/Cannot (read|set|convert)|not a function|not iterable|call stack/);
    }),
    { seed: 2, numRuns: 150 },
  );
});
