import { isChatMessage, readMessages } from "../../chat/openai-message";
import { readRun } from "../../chat/read-run";
import { FormatError } from "../../errors";
import { asId, asNumber, asObject, asText, isObject, type JsonObject, show } from "../../json";
import type { Draft, Importer } from "../importer";

function parse({ traj, reward, ...metadata }: JsonObject): Draft {
  if (!Array.isArray(traj)) throw new FormatError("The record has no list of messages under traj.");
  const { task, error } = asObject(metadata.info);
  // A trial that crashed is written with its error and no messages.
  const draft = readRun(traj.length > 0 ? readMessages(traj) : [], {
    idHint: ["tau", asId(metadata.task_id), asId(metadata.trial)].filter(Boolean).join("-"),
    goal: asText(asObject(task).instruction),
    model: metadata.model,
    reward: asNumber(reward),
    metadata: asNumber(reward) === undefined ? { ...metadata, reward } : metadata,
  });
  if (error) draft.warnings?.push(`The trial ended in an error: ${show(error).slice(0, 200)}`);
  return draft;
}

export const tauBench: Importer = {
  id: "tau-bench",
  title: "tau-bench",
  record: {
    detect: ({ task_id, traj, info }) =>
      task_id !== undefined &&
      Array.isArray(traj) &&
      (traj.length > 0 ? isChatMessage(traj[0]) : isObject(info)),
    parse,
  },
};
