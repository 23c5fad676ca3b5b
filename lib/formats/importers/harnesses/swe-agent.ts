import { toConversation, type Turn } from "../../chat/conversation";
import { readContent } from "../../chat/openai-message";
import { FormatError } from "../../errors";
import {
  asId,
  asList,
  asObject,
  asText,
  isObject,
  type JsonObject,
  joinText,
  show,
  unwrapJson,
} from "../../json";
import type { Draft, Drafts, Importer } from "../importer";
import { kept, oneOfMany, policyOf, said, takeTask, withoutCredentials } from "./shared";

const INSTRUCTIONS = /\nINSTRUCTIONS:\r?\n|(?<=<\/pr_description>)\s*\S/;

/** What the agent was told before it first acted. The rest of the history repeats the steps. */
function readOpening(history: unknown[]): Turn[] {
  const messages = history.map(asObject);
  const first = messages.findIndex(({ role, is_demo }) => role === "assistant" && !is_demo);
  return messages.slice(0, first < 0 ? undefined : first).map(({ role, content, is_demo }) => ({
    ...readContent(content),
    role: role === "user" && !is_demo ? "user" : "system",
    name: is_demo ? "Demonstration" : undefined,
  }));
}

function readStep(raw: unknown, position: number): Turn {
  if (!isObject(raw)) throw new FormatError(`Step ${position + 1} is not an object.`);
  const { thought, action, observation, response, state, thinking_blocks, reasoning_content, ...rest } = raw;
  const command = show(action).trimEnd();
  const result = { text: show(observation) || undefined };
  return {
    ...said("assistant", show(command ? thought : response || thought).trim()),
    reasoning: joinText([show(reasoning_content) || readContent(thinking_blocks).reasoning]),
    calls: command ? [{ action: { type: "bash", raw: command, result } }] : [],
    // `query` and `messages` hold the whole history again.
    extra: kept({ ...rest, state: unwrapJson(state) }, "query", "messages"),
  };
}

function readRun({ trajectory, history, replay_config, ...rest }: JsonObject): Draft {
  if (!Array.isArray(trajectory)) throw new FormatError("The record holds no trajectory list.");
  const { query, messages } = asObject(trajectory[0]);
  const { goal, rest: opening } = takeTask(readOpening(asList(history ?? query ?? messages)), INSTRUCTIONS);
  const turns = trajectory.flatMap((raw, position) => {
    const turn = readStep(raw, position);
    const observation = turn.calls?.length ? "" : show(asObject(raw).observation);
    return observation ? [turn, said("system", observation, "Observation")] : [turn];
  });
  const { context, steps, closing } = toConversation([...opening, ...turns]);

  const config = asObject(withoutCredentials(unwrapJson(replay_config)));
  const problem = asObject(config.problem_statement);
  const model = asObject(asObject(config.agent).model).name;
  return {
    trajectory: {
      goal: { text: goal || (asText(problem.text) ?? "") },
      policy: policyOf("swe-agent", model, asObject(rest.info).swe_agent_version),
      context,
      steps,
      closing,
      metadata: kept({ ...rest, replay_config: config }),
    },
    idHint: asId(rest.instance_id ?? problem.id) ?? "swe-agent",
  };
}

/** An agent that retries writes each attempt, and copies the one that it chose to the top. */
function parse({ attempts, ...record }: JsonObject): Drafts {
  if (asList(attempts).length === 0) return readRun(record);
  const shared = { replay_config: record.replay_config, overall: record.info };
  return asList(attempts).map((run, attempt) =>
    oneOfMany(`Attempt ${attempt + 1}`, () => readRun({ ...shared, ...asObject(run), attempt })),
  );
}

function isRun({ trajectory, history, environment, info }: JsonObject): boolean {
  if (!Array.isArray(trajectory)) return false;
  if (trajectory.length === 0) return Array.isArray(history) || (environment !== undefined && isObject(info));
  const step = asObject(trajectory[0]);
  return (
    typeof step.action === "string" && "observation" in step && ("thought" in step || "response" in step)
  );
}

export const sweAgent: Importer = {
  id: "swe-agent",
  title: "SWE-agent",
  record: { detect: (raw) => isRun(raw) || isRun(asObject(asList(raw.attempts)[0])), parse },
};
