import { expect, test } from "vitest";
import { folderWith, lines, readAll } from "@/tests/support/files";
import { agent, asks, blocks, replies, user } from "./fixtures/parts";
import { runOf, runsOf } from "./fixtures/read";

const done = replies("end", blocks.text("Done"));
const task = (id, prompt) =>
  blocks.use(id, "Task", { prompt, description: prompt, subagent_type: "Explore" });

test.each([
  ["a queue operation", [{ type: "queue-operation", sessionId: "s", content: "Go" }, asks("Go")], "Go"],
  [
    "a local command",
    [
      asks("Caveat: The messages below are local", { isMeta: true }),
      asks("<command-name>/model</command-name>"),
      asks("<local-command-stdout>Set</local-command-stdout>"),
      asks("Go"),
    ],
    "Go",
  ],
  [
    "a command that is answered",
    [
      asks("<command-name>/review</command-name><command-args>12</command-args>"),
      asks("Review it", { isMeta: true }),
    ],
    "/review 12",
  ],
  ["a reminder", [asks([blocks.text("<system-reminder>Mind</system-reminder>"), blocks.text("Go")])], "Go"],
  ["a compacted history", [asks("Earlier work", { isCompactSummary: true }), asks("Go")], "Go"],
])("the goal after %s", async (_, opening, text) => {
  expect(await runOf(...opening, done)).toMatchObject({
    format: "claude-code",
    goal: { text },
    steps: [{ message: "Done" }],
  });
});

test("a turn goes on past the result of its first call, and later requests are context", async () => {
  const { steps, closing } = await runOf(
    asks("Go", { uuid: "1" }),
    replies("m", blocks.use("a", "Read")),
    asks([blocks.result("a", "first")]),
    replies("m", blocks.use("b", "Read")),
    asks([blocks.result("b", "second")]),
    asks("Go", { uuid: "1" }),
    asks("Now stop"),
    done,
    { ...done, message: { ...agent("API Error"), model: "<synthetic>" } },
  );
  expect(steps).toMatchObject([
    { actions: [{ result: { text: "first" } }, { result: { text: "second" } }] },
    { context: [{ role: "user", text: "Now stop" }] },
  ]);
  expect(closing).toMatchObject([{ role: "system", text: "API Error" }]);
});

test("sidechains that interleave each have their agent", async () => {
  const side = (uuid, parentUuid) => ({ isSidechain: true, uuid, parentUuid });
  const { steps } = await runOf(
    asks("Go"),
    replies("m", task("a", "North")),
    replies("m", task("b", "South")),
    asks("North", side("n", null)),
    asks("South", side("s", null)),
    replies("s1", blocks.text("Sand"), side("s1", "s")),
    replies("n1", blocks.text("Ice"), side("n1", "n")),
    asks([blocks.result("a", "Ice"), blocks.result("b", "Sand")]),
    done,
  );
  expect(steps.map(({ agent }) => agent)).toEqual([
    "Main agent",
    "Explore: South",
    "Explore: North",
    "Main agent",
  ]);
  expect(steps[0].actions.map(({ result }) => result.text)).toEqual(["Ice", "Sand"]);
});

test("stream-json gives a run for each session, and a subagent's prompt is no goal", async () => {
  const stream = (session_id) =>
    [
      { type: "system", subtype: "init", tools: ["Task"] },
      { type: "assistant", message: agent([task("a", "North")]) },
      { type: "user", message: user("North"), parent_tool_use_id: "a" },
      { type: "assistant", message: agent("Ice"), parent_tool_use_id: "a" },
      { type: "result", subtype: "success", total_cost_usd: 1 },
    ].map((line) => ({ ...line, session_id }));
  const run = {
    goal: { text: "" },
    tools: [{ name: "Task" }],
    steps: [{}, { agent: "Explore: North" }],
    metadata: { outcomes: [{ total_cost_usd: 1 }] },
  };
  expect(await runsOf(...stream("one"), ...stream("two"))).toMatchObject([run, run]);
});

test("a file of titles alone is skipped", async () => {
  const titles = lines({ type: "summary", summary: "Old", leafUuid: "x" });
  const found = await readAll(folderWith({ "a.jsonl": titles, "b.jsonl": lines(asks("Go"), done) }));
  expect(found).toMatchObject({ run: [{ file: "b.jsonl" }], problem: [], skipped: [{ file: "a.jsonl" }] });
});
