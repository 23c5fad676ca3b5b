import { z } from "zod";
import { LimitError } from "@/lib/domain/limits";
import type { Message, Step } from "@/lib/domain/trajectory/schema";
import { readProseAction } from "../../gui/prose-action";
import { shareScreens } from "../../gui/vocabulary";
import { asId, asText, isObject, type JsonObject, joinText, nonEmpty, show } from "../../json";
import type { Neighbours } from "../../sources/neighbours";
import type { Draft, Importer, Surroundings } from "../importer";

const resultSchema = z.looseObject({
  task: z.string().nullish(),
  action_history: z.array(z.unknown()),
  thoughts: z.array(z.unknown()).nullish(),
  input_image_paths: z.array(z.string()).nullish(),
});

const IMAGE_NAMES = ["#_full_screenshot", "#_screenshot", "#", "step_#", "screenshot_#"];

/** An entry is a sentence, or in the second schema an object that names its own screenshot. */
async function readStep(entry: unknown, listedThought: unknown, files: Neighbours): Promise<Step> {
  const fields: JsonObject = isObject(entry) && "action" in entry ? entry : { action: entry };
  const { action: given, thought = listedThought, screenshot, ...rest } = fields;
  const raw = show(given);
  const action = readProseAction(raw);
  if (rest.action_status === "FAILED" || raw.endsWith("| FAILED"))
    action.result = { text: "Failed", error: true };
  const image = asText(screenshot);
  return {
    reasoning: asText(show(thought).trim()),
    actions: raw.trim() ? [action] : [],
    before: image && ((await files.firstExisting([`trajectory/${image}`])) ?? image),
    metadata: nonEmpty(rest),
  };
}

/** The screenshots by number, with holes where one is missing. */
async function findScreens(count: number, files: Neighbours): Promise<(string | undefined)[]> {
  const screens: (string | undefined)[] = [];
  for (let number = 0; number <= count + 1 || screens.at(-1); number++) {
    const stems = [
      ...IMAGE_NAMES.map((name) => name.replace("#", `${number}`)),
      `${number}`.padStart(4, "0"),
    ];
    screens.push(
      await files.firstExisting(
        stems.flatMap((stem) => [`trajectory/${stem}.png`, `trajectory/${stem}.jpg`]),
      ),
    );
  }
  return screens.slice(0, screens.findLastIndex(Boolean) + 1);
}

/** Gives each step the screen before it. Returns the screens that no step takes, and what is uncertain. */
function placeScreens(
  steps: Step[],
  numbered: (string | undefined)[],
): { spare: string[]; warnings: string[] } {
  if (numbered.length === 0) return { spare: [], warnings: ["No screenshots were found in trajectory/."] };
  const first = numbered[0] ? 0 : 1;
  const screens = numbered.slice(first);
  const warnings: string[] = [];
  steps.forEach((step, index) => {
    step.before = screens[index];
    if (!step.before) warnings.push(`Screenshot ${index + first} is missing.`);
  });
  const last = steps.at(-1);
  if (last) last.after = screens[steps.length];
  if (last && screens.length !== steps.length + 1) {
    warnings.unshift(
      `Screenshots ${first} to ${numbered.length - 1} go with ${steps.length} action(s), so their timing is uncertain. Each is shown before its action.`,
    );
  }
  return {
    spare: screens.slice(last ? steps.length + 1 : 0).filter((screen) => screen !== undefined),
    warnings,
  };
}

async function parse(raw: JsonObject, { files, limits }: Surroundings): Promise<Draft> {
  const {
    task,
    action_history,
    thoughts,
    input_image_paths,
    final_result_response,
    agent_final_answer,
    ...rest
  } = resultSchema.parse(raw);
  if (action_history.length > limits.steps) throw new LimitError("steps", limits);
  const steps: Step[] = [];
  for (const [index, entry] of action_history.entries())
    steps.push(await readStep(entry, thoughts?.[index], files));
  const { spare, warnings } = steps.some(({ before }) => before)
    ? { spare: [], warnings: [] }
    : placeScreens(steps, await findScreens(steps.length, files));
  shareScreens(steps);

  const closing: Message[] = [];
  const afterthought = joinText((thoughts ?? []).slice(steps.length).map(show));
  if (afterthought) closing.push({ role: "system", name: "The agent's last thought", text: afterthought });
  if (spare.length > 0) closing.push({ role: "tool", name: "More screenshots", text: "", images: spare });
  const answer = asText(show(final_result_response ?? agent_final_answer));
  const last = steps.at(-1);
  if (last) last.message = answer;
  else if (answer) closing.push({ role: "system", name: "The agent's answer", text: answer });
  return {
    trajectory: {
      // Tasks are reworded under the same id as their sites change, so the id does not name the goal.
      goal: { text: task ?? show(rest.confirmed_task) },
      context: input_image_paths?.length
        ? [{ role: "user", text: "", images: input_image_paths }]
        : undefined,
      steps,
      closing: nonEmpty(closing),
      metadata: nonEmpty(rest),
    },
    idHint: asId(rest.task_id) ?? "online-mind2web",
    pixels: true,
    warnings,
  };
}

export const onlineMind2web: Importer = {
  id: "online-mind2web",
  title: "Online-Mind2Web",
  record: {
    detect: (raw) => Array.isArray(raw.action_history) && ("task" in raw || "confirmed_task" in raw),
    parse,
  },
};
