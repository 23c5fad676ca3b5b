import { z } from "zod";
import type { Action, Step } from "@/lib/domain/trajectory/schema";
import { shareScreens, toPoint } from "../../gui/vocabulary";
import { asList, asObject, asText, isObject, type JsonObject, joinText, nonEmpty, show } from "../../json";
import { loadImage } from "../../run/load-image";
import type { Neighbours } from "../../sources/neighbours";
import type { Draft, Importer, Surroundings } from "../importer";
import { readAction, readResult, readTarget } from "./browser-use-actions";
import { Boxes, type Size } from "./browser-use-boxes";

const object = z.record(z.string(), z.unknown());
const historySchema = z.looseObject({
  history: z.array(z.looseObject({ model_output: object.nullish(), state: object.nullish() })),
});
type Item = z.infer<typeof historySchema>["history"][number];

/** A wider screenshot may have two pixels to each of the page's, and the file does not say. */
const MAX_PLAIN_WIDTH = 2048;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

function readThoughts(output: JsonObject): { reasoning?: string; rest: JsonObject } {
  const { current_state, action, ...flat } = output;
  const { thinking, evaluation_previous_goal, valuation_previous_goal, memory, next_goal, ...rest } = {
    ...asObject(current_state),
    ...flat,
  };
  const labelled = Object.entries({
    "Previous goal": evaluation_previous_goal ?? valuation_previous_goal,
    Memory: memory,
    "Next goal": next_goal,
  }).map(([label, text]) => show(text) && `${label}: ${show(text)}`);
  return { reasoning: joinText([show(thinking), ...labelled]), rest };
}

/** The path is one on the author's disk, so the file is looked for by how it ends. */
async function findScreenshot(path: string, files: Neighbours): Promise<string> {
  const names = path.split(/[\\/]/).filter(Boolean);
  const tails = [3, 2, 1].map((length) => names.slice(-length).join("/"));
  const beside = await files.firstExisting(tails);
  // Every run has a screenshots/step_1.png: only the run's own folder name can be trusted further away.
  const elsewhere = beside || names.length < 3 ? [] : files.search(names.slice(-3).join("/"));
  return beside ?? (elsewhere.length === 1 ? elsewhere[0] : undefined) ?? names.slice(-2).join("/");
}

function readActions(given: unknown, results: JsonObject[]): Action[] {
  const actions = listOf(given).map(readAction);
  results.map(readResult).forEach((result, index) => {
    const action = actions[index];
    if (action) action.result = result;
    // The model's reply could not be read, or the step failed outside its actions.
    else if (result) actions.push({ type: "no_action", result });
  });
  return actions;
}

/** Moves the text of `done` out of the action: it is what the agent said to the user. */
function takeAnswer(actions: Action[]): string | undefined {
  const done = actions.find(({ type }) => type === "finish");
  const { text, ...args } = asObject(done?.args);
  if (!done || typeof text !== "string") return undefined;
  done.args = args;
  if (done.result?.text === text) done.result = undefined;
  return text;
}

async function readStep(
  item: Item,
  previous: Step | undefined,
  boxes: Boxes,
  around: Surroundings,
): Promise<Step> {
  const { model_output, result, state, ...outer } = item;
  const { screenshot, screenshot_path, ...page } = state ?? {};
  const { reasoning, rest } = readThoughts(model_output ?? {});
  const results = listOf(result).map(asObject);
  const actions = readActions(model_output?.action, results);
  const path = asText(screenshot_path);
  const before = asText(screenshot) ?? (path && (await findScreenshot(path, around.files)));

  const elements = listOf(page.interacted_element).map(asObject);
  const measures = before && elements.some((element) => element.bounds ?? element.viewport_coordinates);
  const image = measures ? await loadImage(before, around.files, around.limits) : undefined;
  const screen: Size | undefined =
    typeof image === "object" && image.width <= MAX_PLAIN_WIDTH ? image : undefined;
  const url = asText(page.url);
  boxes.visit(url, previous?.actions ?? []);
  actions.forEach((action, index) => {
    const element = elements[index] ?? {};
    const { click_x, click_y, input_x, input_y } = asObject(results[index]?.metadata);
    const box = boxes.place(element, toPoint([click_x ?? input_x, click_y ?? input_y]), screen);
    const target = readTarget(action, element, page.items);
    action.target = box ? { ...target, box } : target;
  });

  // A screenshot shows no address bar.
  const moved = url && url !== "about:blank" && url !== asObject(previous?.metadata?.state).url;
  return {
    context: moved ? [{ role: "tool", name: "Page", text: url }] : undefined,
    reasoning,
    message: takeAnswer(actions),
    actions,
    before,
    metadata: {
      ...outer,
      ...rest,
      state: page,
      result: nonEmpty(results.map(({ extracted_content, error, images, ...others }) => others)),
    },
  };
}

/** Recent versions keep the prompt of each step, which quotes the request. */
function quotedRequest(item: Item | undefined): string | undefined {
  const prompt = show(item?.state_message);
  const from = prompt.indexOf("<user_request>");
  const to = prompt.indexOf("</user_request>", from);
  return from >= 0 && to >= 0 ? prompt.slice(from + "<user_request>".length, to).trim() : undefined;
}

async function parse(raw: JsonObject, around: Surroundings): Promise<Draft> {
  const { history, ...rest } = historySchema.parse(raw);
  const steps: Step[] = [];
  const boxes = new Boxes();
  for (const item of history) steps.push(await readStep(item, steps.at(-1), boxes, around));
  shareScreens(steps);
  const goal = asText(rest.task) ?? quotedRequest(history.find((item) => item.state_message));
  return {
    trajectory: { goal: { text: goal ?? "" }, steps, metadata: nonEmpty(rest) },
    idHint: "browser-use",
    pixels: true,
  };
}

const isItem = (value: unknown): boolean => isObject(value) && "model_output" in value && "state" in value;

export const browserUse: Importer = {
  id: "browser-use",
  title: "browser-use",
  record: { detect: ({ history }) => isItem(asList(history)[0]), parse },
  rows: { detect: isItem, parse: (history, around) => parse({ history }, around) },
};
