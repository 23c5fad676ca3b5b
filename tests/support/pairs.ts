import { readFileSync } from "node:fs";
import { downloadZip } from "client-zip";
import { jsonLines, labelled } from "./exports";
import { importFile } from "./project";
import { bookingRun, buttons, ternaryCells } from "./runs";

export async function runWithElements(id, more = {}) {
  const run = await bookingRun(id);
  return { ...run, steps: run.steps.map((step) => ({ ...step, elements: buttons })), ...more };
}

/** A project with one gold run, +1 on its first two steps, and the negatives proposed for it. */
export async function pairedProject(admin, options = {}) {
  const project = await labelled(
    admin,
    [await runWithElements("run")],
    [ternaryCells([1, 1, 0, -1])],
    options,
  );
  await admin.post(`/projects/${project.slug}/pairs/proposals`, {});
  return project;
}

const demoFile = (name) => readFileSync(`examples/demo/${name}`);

/** The demo's runs that have a goal, each with the cells that its script planted as `gold`. */
export function demoRuns() {
  const planted = new Map(jsonLines(demoFile("labels.jsonl")).map(({ id, planted }) => [id, planted]));
  return jsonLines(demoFile("runs/runs.jsonl"))
    .filter(({ goal }) => goal.text)
    .map((run) => ({ ...run, gold: { cells: planted.get(run.id) } }));
}

/** Imports runs of the demo with their screens. */
export async function importDemoRuns(admin, slug, runs) {
  const input = runs.map((run) => JSON.stringify(run)).join("\n");
  const screens = [...new Set<string>(input.match(/screens\/\w+\.webp/g))];
  const files = screens.map((name) => ({ name, input: demoFile(`runs/${name}`) }));
  const zip = await downloadZip([{ name: "runs.jsonl", input }, ...files]).bytes();
  await importFile(admin, slug, "runs.zip", zip);
}
