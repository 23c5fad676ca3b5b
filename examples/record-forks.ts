import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { FACTUAL } from "@/lib/domain/credit/terms";
import type { EnvironmentRequest } from "@/lib/domain/environment/protocol";
import { listImages, mapStepImages } from "@/lib/domain/trajectory/images";
import type { Step, Trajectory } from "@/lib/domain/trajectory/schema";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import type { RecordedFork } from "@/lib/server/demo/recorded-forks";
import { Tab } from "./browser";
import { playersOf } from "./environment/player";
import { rollOut } from "./environment/routes";

// Forks every step of a few recorded runs, so that the demo shows forks with no environment running.

const FORKED = ["table-for-two-1", "table-for-two-2", "table-for-two-3", "cheapest-mug-1", "cheapest-mug-4"];
const ROLLOUTS = 12;

const at = (name: string): URL => new URL(`demo/${name}`, import.meta.url);
const lines = (await readFile(at("runs/runs.jsonl"), "utf8")).trim().split("\n");
const runs = lines.map((line) => JSON.parse(line) as Trajectory).filter(({ id = "" }) => FORKED.includes(id));
await rm(at("forks"), { recursive: true, force: true });
await mkdir(at("forks/screens"), { recursive: true });

/** Each image's file, by its base64. A screen that a run has already is not saved again. */
const files = new Map<string, string>();
for (const name of await readdir(at("runs/screens")))
  files.set(await readFile(at(`runs/screens/${name}`), "base64"), `runs/screens/${name}`);

async function withFiles(steps: Step[]): Promise<Step[]> {
  const base64 = (url: string): string => url.slice(url.indexOf(",") + 1);
  for (const image of listImages({ steps }).map(base64)) {
    if (files.has(image)) continue;
    const name = `forks/screens/${createHash("sha256").update(image).digest("hex").slice(0, 12)}.webp`;
    await writeFile(at(name), image, "base64");
    files.set(image, name);
  }
  return steps.map(({ elements, ...step }) => mapStepImages(step, (url) => files.get(base64(url))!));
}

const tab = await Tab.open();
const player = playersOf(tab).remembering;
let seed = 0;

async function fork(run: Trajectory, step: number): Promise<RecordedFork> {
  const branches: RecordedFork["branches"] = [];
  let action: EnvironmentRequest<"rollout">["action"] = { kind: "recorded" };
  for (;;) {
    const first = await rollOut(player, { run, step, action, seed: seed++, screenshots: true });
    if ("noAlternative" in first) return { id: run.id!, step, branches };
    const returns = [first.return];
    const again = {
      run,
      step,
      action: { kind: "given", turn: turnOf(first.steps[0]!) },
      screenshots: false,
    } as const;
    while (returns.length < ROLLOUTS) {
      const reply = await rollOut(player, { ...again, seed: seed++ });
      if ("return" in reply) returns.push(reply.return);
    }
    const name = branches.length === 0 ? FACTUAL : `alternative-${branches.length}`;
    branches.push({ name, returns, steps: await withFiles(first.steps) });
    action = { kind: "sampled", besides: branches.map(({ steps }) => turnOf(steps[0]!)) };
  }
}

const forks: RecordedFork[] = [];
try {
  for (const run of runs) for (const step of run.steps.keys()) forks.push(await fork(run, step));
} finally {
  await tab.close();
}
await writeFile(at("forks/forks.jsonl"), forks.map((each) => `${JSON.stringify(each)}\n`).join(""));
console.error(`Forked ${forks.length} steps of ${runs.length} runs.`);
