import { leftovers, takeGoal, toConversation } from "../../chat/conversation";
import { clip, FormatError } from "../../errors";
import { readComputerCalls } from "../../gui/computer-tool";
import {
  asId,
  asList,
  asNumber,
  asObject,
  asText,
  isObject,
  type JsonObject,
  nonEmpty,
  show,
  unwrapJson,
} from "../../json";
import type { Neighbours } from "../../sources/neighbours";
import type { Draft, Drafts, Importer, Surroundings } from "../importer";
import { readEntry } from "./atif-steps";
import { kept, oneOfMany, policyOf, withoutCredentials } from "./shared";
import { terminusGoal } from "./terminus";

interface Verdict {
  reward?: number;
  rewards?: JsonObject;
  warning?: string;
}

const REWARD_FILES = ["../verifier/", "verifier/"].flatMap((folder) => [
  `${folder}reward.txt`,
  `${folder}reward.json`,
]);
/** Terminus writes these beside the run. They are its helpers' work, which the verifier did not judge. */
const HELPER_FILE = /\.summarization-\d+-/i;

async function readVerdict(files: Neighbours): Promise<Verdict> {
  const file = HELPER_FILE.test(files.name) ? undefined : await files.firstExisting(REWARD_FILES);
  if (!file) return {};
  const text = ((await files.text(file)) ?? "").trim();
  const value = unwrapJson(text);
  if (isObject(value)) {
    const values = Object.values(value);
    return {
      reward: asNumber(value.reward ?? (values.length === 1 ? values[0] : undefined)),
      rewards: value,
    };
  }
  const reward = text ? asNumber(Number(text)) : undefined;
  return {
    reward,
    warning: reward === undefined ? "The verifier's reward file holds no number." : undefined,
  };
}

function readRun(record: JsonObject, { reward, rewards, warning }: Verdict): Draft {
  const { steps: entries, agent, ...rest } = record;
  const version = show(record.schema_version);
  if (/^(ATIF-)?v?([2-9]|1\d)/i.test(version))
    throw new FormatError(`This is ATIF version "${clip(version)}". Only 1.x can be read.`);
  if (!Array.isArray(entries)) throw new FormatError("The record holds no list of steps.");

  const all = entries.flatMap(readEntry);
  const request = takeGoal(all);
  const task = terminusGoal(request.goal);
  const { context, steps, closing, warnings } = toConversation(task ? all : request.rest);
  readComputerCalls(steps, context);

  const { name, version: release, model_name, tool_definitions, ...settings } = asObject(agent);
  const model = model_name ?? steps.find(({ metadata }) => metadata?.model_name)?.metadata?.model_name;
  const sequel = asText(record.continued_trajectory_ref);
  if (sequel) warnings.push(`The run goes on in ${clip(sequel)}, which is a task of its own once imported.`);
  if (warning) warnings.push(warning);
  return {
    trajectory: {
      goal: { text: task ?? request.goal },
      policy: policyOf(asText(name) ?? "agent", model, release),
      context,
      tools: nonEmpty(asList(tool_definitions)),
      steps,
      closing,
      reward,
      metadata: kept(
        { ...rest, agent: withoutCredentials(kept(settings)), rewards, messageFields: leftovers(all) },
        "subagent_trajectories",
      ),
    },
    idHint: asId(record.trajectory_id ?? record.session_id) ?? "atif",
    pixels: true,
    warnings,
  };
}

/** Subagents that are written into the file, at any depth, are runs of their own. */
function subagentsOf(parent: JsonObject): JsonObject[] {
  return asList(parent.subagent_trajectories).flatMap((raw) => {
    const child = { ...asObject(raw), subagentOf: parent.trajectory_id ?? parent.session_id };
    return [child, ...subagentsOf(child)];
  });
}

async function parse(record: JsonObject, { files }: Surroundings): Promise<Drafts> {
  return [
    readRun(record, await readVerdict(files)),
    ...subagentsOf(record).map((child, index) =>
      oneOfMany(`Subagent ${index + 1}`, () => readRun(child, {})),
    ),
  ];
}

export const atif: Importer = {
  id: "atif",
  title: "Harbor ATIF",
  record: {
    detect: ({ schema_version, agent, steps }) =>
      Array.isArray(steps) &&
      (/^ATIF/i.test(asId(schema_version) ?? "") || (isObject(agent) && "source" in asObject(steps[0]))),
    parse,
  },
};
