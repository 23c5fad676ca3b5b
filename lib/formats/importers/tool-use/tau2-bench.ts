import type { Turn } from "../../chat/conversation";
import { readMessages } from "../../chat/openai-message";
import { readRun, systemTurn } from "../../chat/read-run";
import { causeOf, FormatError } from "../../errors";
import {
  asId,
  asList,
  asNumber,
  asObject,
  asText,
  isObject,
  type JsonObject,
  joinText,
  show,
} from "../../json";
import type { Draft, Drafts, Importer, Surroundings } from "../importer";

/** The script that the simulated user followed. */
function scriptOf({ user_scenario, ticket }: JsonObject): string | undefined {
  const { instructions, persona } = asObject(user_scenario);
  const { reason_for_call, known_info, unknown_info, task_instructions } = asObject(instructions);
  const parts = {
    Known: known_info,
    Unknown: unknown_info,
    Instructions: task_instructions,
    Persona: persona,
  };
  const details = Object.entries(parts).map(([label, text]) => asText(text) && `${label}: ${show(text)}`);
  return joinText([asText(instructions) ?? asText(reason_for_call) ?? asText(ticket), ...details]);
}

/** Puts a message in OpenAI's shape. `raw_data` repeats it, and adds only reasoning and log-probabilities. */
function toChat({ raw_data, ...message }: JsonObject): JsonObject {
  const { id, error, tool_calls, ...rest } = message;
  if (message.role === "tool") return { ...rest, tool_call_id: id, is_error: error };
  if (message.role === "assistant") {
    const choice = asObject(asList(asObject(raw_data).choices)[0] ?? raw_data);
    const { reasoning_content } = asObject(choice.message);
    return { reasoning_content, logprobs: choice.logprobs, ...message };
  }
  const calls = asList(tool_calls)
    .map(asObject)
    .map((call) => `${show(call.name)}(${show(call.arguments)})`);
  return calls.length > 0
    ? { ...rest, name: "The user's own action", content: [rest.content, ...calls] }
    : rest;
}

function readTurns(messages: unknown): Turn[] {
  const flat = asList(messages).flatMap((message) => asObject(message).tool_messages ?? [message]);
  const turns = flat.length > 0 ? readMessages(flat.map(asObject).map(toChat)) : [];
  // What the user's own tool returns must answer none of the agent's calls.
  return turns.map((turn) =>
    turn.role === "tool" && turn.extra?.requestor === "user"
      ? { ...turn, role: "user", name: "Its result, which only the user saw" }
      : turn,
  );
}

function readSimulation(
  { messages, policy: own, ...simulation }: JsonObject,
  task: JsonObject,
  info: JsonObject,
): Draft {
  const { policy, tool_defs, ...environment } = asObject(info.environment_info);
  const agent = asObject(info.agent_info);
  const prompt = asText(own) ?? asText(policy);
  const turns = readTurns(messages);
  const draft = readRun(prompt ? [systemTurn(prompt, "Policy"), ...turns] : turns, {
    idHint: `tau2-${asId(simulation.id) ?? "simulation"}`,
    goal: scriptOf(task),
    model: agent.llm ?? agent.implementation,
    tools: isObject(tool_defs) ? Object.values(tool_defs) : undefined,
    reward: asNumber(asObject(simulation.reward_info).reward),
    metadata: {
      ...simulation,
      domain: environment.domain_name,
      task,
      info: { ...info, environment_info: environment },
    },
  });
  if (!scriptOf(task))
    draft.warnings?.push("The simulation's task was not found, so the user's first message is the goal.");
  if (turns.length === 0) draft.warnings?.push("The simulation holds no messages.");
  return draft;
}

const isSimulation = (record: JsonObject): boolean =>
  "task_id" in record && "termination_reason" in record && "reward_info" in record;

async function parse(record: JsonObject, { files }: Surroundings): Promise<Drafts> {
  // Simulations that are saved one a file leave their tasks in the folder above.
  const lone = isSimulation(record);
  const results = lone ? asObject(await files.json("../results.json")) : record;
  const simulations = lone ? [record] : results.simulations;
  if (!Array.isArray(simulations)) throw new FormatError("The record has no list of simulations.");
  const tasks = new Map(asList(results.tasks).map((task) => [asId(asObject(task).id), asObject(task)]));
  return simulations.map((simulation: unknown, index) => {
    try {
      if (!isObject(simulation)) throw new FormatError("It is not an object.");
      return readSimulation(simulation, tasks.get(asId(simulation.task_id)) ?? {}, asObject(results.info));
    } catch (error) {
      return new FormatError(`Simulation ${index + 1}: ${causeOf(error)}`);
    }
  });
}

export const tau2Bench: Importer = {
  id: "tau2-bench",
  title: "tau2-bench",
  refines: "openai-chat",
  record: {
    detect: (record) => (asList(record.simulations).length > 0 && "tasks" in record) || isSimulation(record),
    parse,
  },
};
