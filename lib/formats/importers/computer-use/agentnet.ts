import { z } from "zod";
import { type Action, type Box, boxSchema, type Step } from "@/lib/domain/trajectory/schema";
import { readScript } from "../../gui/pyautogui";
import { type Mouse, shareScreens } from "../../gui/vocabulary";
import { asId, asList, asObject, asText, isObject, type JsonObject, joinText, nonEmpty } from "../../json";
import type { Neighbours } from "../../sources/neighbours";
import type { Draft, Importer, Surroundings } from "../importer";

const text = z.string().nullish();
const datasetSchema = z.looseObject({
  instruction: text,
  traj: z.array(
    z.looseObject({
      image: text,
      value: z.looseObject({ code: text, observation: text, thought: text, action: text }),
    }),
  ),
});
const benchmarkSchema = z.looseObject({
  user_task_description: text,
  steps: z.array(
    z.looseObject({
      image: text,
      action: text,
      inner_monologue: z
        .looseObject({ observation: text, thought: text, low_level_instruction: text })
        .nullish(),
    }),
  ),
});

const IMAGE_FOLDERS = ["images/", "", "../images/", "ubuntu_images/", "win_mac_images/"];

type Text = z.infer<typeof text>;
interface Run {
  goal: Text;
  rows: { image: Text; code: Text; thoughts: Text[]; rest: JsonObject }[];
  rest: JsonObject;
}

function fromDataset(raw: JsonObject): Run {
  const { instruction, traj, ...rest } = datasetSchema.parse(raw);
  const rows = traj.map(({ image, value: { code, observation, thought, action, ...inner }, ...outer }) => ({
    image,
    code,
    thoughts: [observation, thought, action],
    rest: { ...outer, ...inner },
  }));
  return { goal: instruction || asText(rest.natural_language_task), rows, rest };
}

function fromBenchmark(raw: JsonObject): Run {
  const { user_task_description, steps, ...rest } = benchmarkSchema.parse(raw);
  const rows = steps.map(({ image, action, inner_monologue, ...outer }) => {
    const { observation, thought, low_level_instruction, ...inner } = inner_monologue ?? {};
    return {
      image,
      code: action,
      thoughts: [observation, thought, low_level_instruction],
      rest: { ...outer, ...inner },
    };
  });
  return { goal: user_task_description || asText(rest.high_level_task_description), rows, rest };
}

function elementBoxes(groundTruth: unknown): Box[] {
  return asList(groundTruth)
    .flatMap((action) => asList(asObject(asObject(action).metadata).bboxes))
    .flatMap((entry) => {
      const [x, y, width, height] = asList(asObject(entry).rel_bbox).map((value) =>
        typeof value === "number" ? Math.min(1, Math.max(0, value)) : value,
      );
      return boxSchema.safeParse({ x, y, width, height }).data ?? [];
    });
}

/** A step may list several acceptable elements; the target is the one that the action landed on. */
function withTarget(action: Action, boxes: Box[]): Action {
  const point = action.points?.at(-1);
  const hit = ({ x, y, width, height }: Box): boolean =>
    point !== undefined && point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
  const box = boxes.find(hit);
  return box ? { ...action, target: { box } } : action;
}

async function findImage(name: string, files: Neighbours): Promise<string> {
  return (await files.firstExisting(IMAGE_FOLDERS.map((folder) => folder + name))) ?? name;
}

async function parse(raw: JsonObject, { files }: Surroundings): Promise<Draft> {
  const { goal, rows, rest } = "traj" in raw ? fromDataset(raw) : fromBenchmark(raw);
  const mouse: Mouse = {};
  const steps: Step[] = [];
  for (const row of rows) {
    const boxes = elementBoxes(row.rest.ground_truth_actions);
    steps.push({
      reasoning: joinText(row.thoughts.map((thought) => thought?.trim())),
      actions: readScript(row.code ?? "", mouse).actions.map((action) => withTarget(action, boxes)),
      before: row.image ? await findImage(row.image, files) : undefined,
      metadata: nonEmpty(row.rest),
    });
  }
  shareScreens(steps);
  const reward = typeof rest.task_completed === "boolean" ? Number(rest.task_completed) : undefined;
  const points = steps.flatMap(({ actions }) => actions.flatMap((action) => action.points ?? []));
  return {
    trajectory: {
      id: asId(raw.task_id),
      goal: { text: goal ?? "" },
      steps,
      reward,
      metadata: nonEmpty(rest),
    },
    idHint: "agentnet",
    pixels: points.length > 0 && points.every(({ x, y }) => x > 1 || y > 1),
  };
}

export const agentnet: Importer = {
  id: "agentnet",
  title: "AgentNet",
  record: {
    detect: (raw) =>
      (("user_task_description" in raw || "high_level_task_description" in raw) && "steps" in raw) ||
      (Array.isArray(raw.traj) && ("instruction" in raw || isObject(asObject(raw.traj[0]).value))),
    parse,
  },
};
