import { clip } from "../../errors";
import { asId, asObject, asText, type JsonObject, nonEmpty, show, unwrapJson } from "../../json";
import type { Neighbours } from "../../sources/neighbours";
import type { Draft, Importer, Surroundings } from "../importer";
import { isErrorRow, readRows } from "./osworld-rows";

const TASK_FILE = /^(task|config|example|[\da-f]{8}-[\w-]+)\.json$/i;

/** The task file: under `examples/` anywhere in the import, or beside the run. */
async function findTask(files: Neighbours): Promise<JsonObject | undefined> {
  const id = files.folders.at(-1);
  const tails = id ? [`examples/${files.folders.at(-2)}/${id}.json`, `${id}.json`] : [];
  const beside = (await files.siblings()).filter((name) => TASK_FILE.test(name));
  // Several task files beside one run could each be its own, so none is taken.
  const candidates = [...tails.flatMap((tail) => files.search(tail)), ...(beside.length === 1 ? beside : [])];
  for (const reference of candidates) {
    const task = asObject(unwrapJson(await files.text(reference)));
    if (asText(task.instruction)) return task;
  }
  return undefined;
}

async function parse(rows: unknown[], { files }: Surroundings): Promise<Draft> {
  const { steps, closing, notes, warnings } = readRows(rows);
  const [folder, domain, policy] = files.folders.toReversed();
  const { instruction, ...task } = (await findTask(files)) ?? {};
  const score = (await files.text("result.txt"))?.trim();
  const reward = score ? Number(score.replace(/^true$/i, "1").replace(/^false$/i, "0")) : NaN;

  const goal = instruction ?? notes.instruction ?? steps[0]?.metadata?.instruction;
  if (!goal) warnings.push("No task file was found. Import the run together with OSWorld's examples folder.");
  if (score && !Number.isFinite(reward))
    warnings.push(`result.txt holds "${clip(score)}", which is no number.`);
  const taskId = asId(task.id) ?? folder;
  return {
    trajectory: {
      goal: { id: instruction ? asId(task.id) : undefined, text: show(goal) },
      policy: policy === undefined ? undefined : { name: policy },
      steps,
      closing,
      reward: Number.isFinite(reward) ? reward : undefined,
      metadata: { ...notes, taskId, domain, task: nonEmpty(task) },
    },
    idHint: taskId ?? "osworld",
    pixels: true,
    warnings,
  };
}

export const osworld: Importer = {
  id: "osworld",
  title: "OSWorld",
  rows: {
    detect: (row) =>
      ("step_num" in row && "action" in row && ("screenshot_file" in row || "action_timestamp" in row)) ||
      ("instruction" in row && "initial_state" in row && "start_time" in row) ||
      (isErrorRow(row) && Object.keys(row).length === 1),
    parse,
  },
};
