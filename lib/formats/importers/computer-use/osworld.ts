import type { Action, Message, Step } from "@/lib/domain/trajectory/schema";
import { clip, FormatError } from "../../errors";
import { guiAction } from "../../gui/computer-tool";
import { readScript } from "../../gui/pyautogui";
import { type Mouse, shareScreens } from "../../gui/vocabulary";
import {
  asId,
  asObject,
  asText,
  isObject,
  type JsonObject,
  joinText,
  nonEmpty,
  show,
  unwrapJson,
} from "../../json";
import type { Neighbours } from "../../sources/neighbours";
import type { Draft, Importer, Surroundings } from "../importer";

const TASK_FILE = /^(task|config|example|[\da-f]{8}-[\w-]+)\.json$/i;

const isErrorRow = (row: JsonObject): boolean => "Error" in row && !("action" in row);

function readAction(action: unknown, mouse: Mouse): { actions: Action[]; comments: string[] } {
  const raw = show(action);
  const word = /^(DONE|FAIL|WAIT)$/.exec(raw.trim())?.[0];
  if (word === "WAIT") return { actions: [{ type: "wait", raw }], comments: [] };
  if (word) {
    return {
      actions: [{ type: "finish", raw, args: { status: word === "DONE" ? "success" : "failure" } }],
      comments: [],
    };
  }
  if (!isObject(action)) return readScript(raw, mouse);
  const args = { ...action, ...asObject(action.parameters ?? action.input) };
  const name = asText(asObject(action.input).action) ?? asText(action.action_type) ?? "unknown";
  return { actions: [{ ...guiAction(name, args, mouse), raw }], comments: [] };
}

function readRows(rows: unknown[]): { steps: Step[]; closing: Message[] } {
  const steps: Step[] = [];
  const mouse: Mouse = {};
  let errors: Message[] = [];
  rows.forEach((row, index) => {
    if (!isObject(row) || !("action" in row || "Error" in row)) {
      throw new FormatError(`Row ${index + 1} has neither an action nor an Error.`);
    }
    if (isErrorRow(row)) return void errors.push({ role: "system", name: "Error", text: show(row.Error) });
    const { action, response, screenshot_file, ...rest } = row;
    const { actions, comments } = readAction(action, mouse);
    steps.push({
      context: nonEmpty(errors),
      reasoning: joinText([show(response)]) ?? asText(comments.join("\n")),
      actions,
      after: asText(screenshot_file),
      metadata: nonEmpty(rest),
    });
    errors = [];
  });
  shareScreens(steps);
  return { steps, closing: errors };
}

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
  const { steps, closing } = readRows(rows);
  const [folder, domain, policy] = files.folders.toReversed();
  const { instruction, ...task } = (await findTask(files)) ?? {};
  const score = (await files.text("result.txt"))?.trim();
  const reward = score ? Number(score.replace(/^true$/i, "1").replace(/^false$/i, "0")) : NaN;

  const warnings: string[] = [];
  if (!instruction)
    warnings.push("No task file was found. Import the run together with OSWorld's examples folder.");
  if (score && !Number.isFinite(reward))
    warnings.push(`result.txt holds "${clip(score)}", which is no number.`);
  const taskId = asId(task.id) ?? folder;
  return {
    trajectory: {
      goal: { id: instruction ? asId(task.id) : undefined, text: show(instruction) },
      policy: policy === undefined ? undefined : { name: policy },
      steps,
      closing: nonEmpty(closing),
      reward: Number.isFinite(reward) ? reward : undefined,
      metadata: { taskId, domain, task: nonEmpty(task) },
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
      (isErrorRow(row) && Object.keys(row).length === 1),
    parse,
  },
};
