import { createHash } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import type { Marks } from "@/lib/domain/cells/cell";
import { type Step, type Trajectory, TRAJECTORY_FORMAT } from "@/lib/domain/trajectory/schema";
import { actionsFor } from "./agent/actions";
import { type Agent, habitsOf, nextMove } from "./agent/agent";
import { type Goal, GOALS, startOf } from "./agent/goals";
import type { Habit } from "./agent/move";
import { Tab, toWebp } from "./browser";
import { otherReading, plantedMarks, type Played } from "./labels";
import { named } from "./site/catalogue";

const [careful, hasty] = ["scripted-careful", "scripted-hasty"] as const;

/** Each goal's runs. A run takes the first seed that gives its policy exactly these habits. */
const RUNS: Record<string, [Agent["policy"], ...Habit[]][]> = {
  kettle: [
    [hasty, "adds"],
    [careful, "errs", "recovers"],
    [hasty, "errs"],
  ],
  "table-for-two": [
    [careful],
    [hasty, "errs"],
    [hasty, "explores", "adds"],
    [careful, "explores", "errs", "recovers"],
    [careful, "errs", "recovers"],
  ],
  "harbour-dinner": [
    [careful],
    [hasty, "bluffs"],
    [hasty, "explores", "errs", "recovers", "bluffs"],
    [careful, "explores"],
  ],
  "cheapest-mug": [[careful], [hasty, "errs"], [careful, "explores", "errs", "recovers"], [hasty, "adds"]],
  skillet: [[careful], [hasty, "bluffs"], [careful, "errs", "recovers"]],
  "delivery-date": [[careful], [hasty, "bluffs"], [careful, "explores"]],
};
/** Saved with no goal, as some logs are. */
const GOALLESS = "table-for-two-5";
const MAX_STEPS = 12;

const folder = new URL("demo/", import.meta.url);
await rm(folder, { recursive: true, force: true });
await mkdir(new URL("runs/screens/", folder), { recursive: true });

const tab = await Tab.open();
const saved = new Set<string>();

async function screenshot(): Promise<string> {
  const png = await tab.screenshot();
  const name = `screens/${createHash("sha256").update(png).digest("hex").slice(0, 12)}.webp`;
  if (!saved.has(name)) await writeFile(new URL(`runs/${name}`, folder), await toWebp(png));
  saved.add(name);
  return name;
}

async function play(agent: Agent, goal: Goal): Promise<{ steps: Step[]; moves: Played[] }> {
  await tab.load(startOf(goal));
  const steps: Step[] = [];
  const moves: Played[] = [];
  let before = await screenshot();
  while (!moves.at(-1)?.message) {
    if (moves.length === MAX_STEPS) throw new Error(`A run of ${goal.id} does not end.`);
    const screen = await tab.look();
    const { elements } = screen;
    const move = nextMove(
      agent,
      goal,
      screen.state,
      elements.map(({ id = "" }) => id),
      moves,
    );
    const target = elements.find(({ id }) => id === move.control);
    const subject = move.message ? (await tab.look("#summary, [role=status]")).elements.at(-1) : target;
    const actions = actionsFor(move, screen);
    for (const action of actions) await tab.play(action);
    const after = move.message ? before : await screenshot();
    steps.push({ reasoning: move.reasoning, message: move.message, actions, before, after, elements });
    moves.push({ ...move, step: moves.length, box: subject?.box });
    before = after;
  }
  return { steps, moves };
}

function agentWith(goal: Goal, policy: Agent["policy"], wanted: Habit[]): Agent {
  for (let seed = 1; ; seed++) {
    const habits = habitsOf({ policy, seed }, goal);
    if (habits.size === wanted.length && wanted.every((habit) => habits.has(habit))) return { policy, seed };
  }
}

const runs: Trajectory[] = [];
const labels: { id: string; planted: Marks; other: Marks }[] = [];
try {
  for (const [goalId, list] of Object.entries(RUNS)) {
    const goal = named(GOALS, goalId);
    for (const [index, [policy, ...habits]] of list.entries()) {
      const id = `${goalId}-${index + 1}`;
      const agent = agentWith(goal, policy, habits);
      const { steps, moves } = await play(agent, goal);
      runs.push({
        format: TRAJECTORY_FORMAT,
        id,
        goal: id === GOALLESS ? { text: "" } : { id: goalId, text: goal.text, subgoals: goal.subgoals },
        policy: { name: policy, version: "1" },
        steps,
        metadata: { scripted: true, seed: agent.seed },
      });
      labels.push({ id, planted: plantedMarks(goal, moves, tab.site.state), other: otherReading(moves) });
      console.error(`${id}: ${moves.map(({ kind }) => kind).join(" ")}`);
    }
  }
} finally {
  await tab.close();
}

const lines = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join("");
await writeFile(new URL("runs/runs.jsonl", folder), lines(runs));
await writeFile(new URL("labels.jsonl", folder), lines(labels));
console.error(`Recorded ${runs.length} runs with ${saved.size} screenshots.`);
