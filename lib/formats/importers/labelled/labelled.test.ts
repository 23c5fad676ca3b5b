import { expect, test } from "vitest";
import { stepLabels } from "@/lib/domain/cells/summary";
import { folderWith, lines, readAll } from "@/tests/support/files";
import { groupChat, orchestrated, phase1, phase2, solution, toolRecord } from "./fixtures/records";

const readMany = (...records) => readAll(folderWith({ "set.jsonl": lines(...records) }));

async function read(record) {
  const { run, problem } = await readMany(record);
  expect(problem).toEqual([]);
  const [{ trajectory, labels = {}, warnings }] = run;
  return { ...trajectory, cells: labels, labels: stepLabels(labels, trajectory.steps.length), warnings };
}

const withEntries = (...steps) => ({ ...phase1, label: { ...phase1.label, steps } });

test.each([
  ["a group chat, whose agents have the role user", groupChat, [null, -1, null]],
  ["a mistake_step that counts the human entry", orchestrated, [null, -1, null]],
  ["a mistake_step that is a number", { ...orchestrated, mistake_step: 1 }, [-1, null, null]],
  ["a mistake_agent in other case", { ...groupChat, mistake_agent: "biology expert" }, [null, -1, null]],
  ["a history with no mistake given", { ...groupChat, mistake_step: null }, [null, null, null]],
  ["phase 1, where a labeler's own step is right", phase1, [1, 1, 1]],
  ["phase 2, whose rejected step is not the first listed", phase2, [0, -1]],
  ["a labeler's step as bare text", withEntries({ completions: [], human_completion: "Nine." }), [1]],
  ["a step with no rating", withEntries({ completions: [{ text: "Hm.", rating: null }] }), [null]],
  ["a last entry with no completion", withEntries(phase1.label.steps[0], { completions: null }), [1]],
  ["a first error", solution, [1, -1, null]],
  ["an error in the first step", { ...solution, label: 0 }, [-1, null, null]],
  ["no error", { ...solution, label: -1 }, [1, 1, 1]],
  ["a label stored as text", { ...solution, label: "2" }, [1, 1, -1]],
  ["step labels as a list", { ...toolRecord, step_labels: [null, null, 0] }, [0, null, null, null]],
])("%s", async (_, record, labels) => {
  expect(await read(record)).toMatchObject({ labels, warnings: [] });
});

test.each([
  ["a mistake on the human entry", orchestrated, { mistake_step: "0" }, [null, null, null]],
  ["a mistake past the end", orchestrated, { mistake_step: "99999999999" }, [null, null, null]],
  ["a mistake by another agent", groupChat, { mistake_agent: "Checker" }, [null, -1, null]],
  ["a first error past the end", solution, { label: 3 }, [null, null, null]],
])("%s is kept, with a warning", async (_, record, misfit, labels) => {
  expect(await read({ ...record, ...misfit })).toMatchObject({
    labels,
    metadata: misfit,
    warnings: [expect.stringContaining("kept in metadata")],
  });
});

test.each([
  [withEntries({ completions: [], chosen_completion: 2 }), "Step 1 has no completion 2"],
  [withEntries({ completions: [{ text: "Hm.", rating: 5 }] }), "A rating is 1, 0 or -1"],
  [{ ...groupChat, history: [{ content: "Hello" }] }, "Entry 1 of the history has no name"],
  [{ ...solution, steps: "One step" }, "steps: "],
])("a record that cannot be read names its fault: %#", async (record, cause) => {
  expect((await readMany(record)).problem).toMatchObject([{ cause: expect.stringContaining(cause) }]);
});

test("a role names the speaker, and the question is shown once", async () => {
  const { steps, context } = await read(orchestrated);
  expect(context).toBeUndefined();
  expect(steps.slice(0, 2)).toEqual([
    { agent: "Orchestrator (thought)", message: "The surfer can look this up.", actions: [] },
    { agent: "Orchestrator (-> WebSurfer)", message: "Find the river of Lisbon.", actions: [] },
  ]);
});

test("nothing outside labels and metadata gives a label away", async () => {
  const shapes = (await read(phase1)).steps.map((step) => Object.keys(step).join());
  expect(new Set(shapes).size).toBe(1);
  for (const record of [groupChat, orchestrated, phase1, phase2, solution]) {
    const { id, goal, policy, context, steps, closing } = await read(record);
    expect(JSON.stringify([id, goal, policy, context, steps, closing])).not.toMatch(
      /rating|human|mistake|eight legs|wrong city|42 less 2|is 42|is 8|correct/,
    );
  }
});

test("metadata holds no second copy of a step", async () => {
  for (const record of [groupChat, orchestrated, phase1, solution]) {
    const { steps, metadata } = await read(record);
    for (const { message } of steps) expect(JSON.stringify(metadata)).not.toContain(message);
  }
});

test("two labelers of one solution are two runs, and row numbers are no ids", async () => {
  const { run } = await readMany(phase2, { ...phase2, labeler: "other" }, { ...solution, id: 7 });
  expect(run[0].trajectory.id).not.toBe(run[1].trajectory.id);
  expect(run.map(({ ownId }) => ownId)).toEqual([true, true, false]);
});
