import { leftovers, takeGoal, toConversation } from "../../chat/conversation";
import { isChatMessage, readMessages } from "../../chat/openai-message";
import { isWebVoyager, readWebVoyagerSteps, tidyTurns } from "../../chat/webvoyager";
import { readComputerCalls } from "../../gui/computer-tool";
import { shareScreens } from "../../gui/vocabulary";
import { asId, asList, asNumber, asText, type JsonObject, nonEmpty, unwrapJson } from "../../json";
import type { Draft, Importer, Surroundings } from "../importer";

async function parse({ messages, ...rest }: JsonObject, { files }: Surroundings): Promise<Draft> {
  const all = readMessages(unwrapJson(messages));
  const voyager = isWebVoyager(all, files);
  const { goal, rest: turns } = takeGoal(voyager ? tidyTurns(all) : all);
  const { context, steps, closing, warnings } = toConversation(turns);
  if (voyager) {
    for (const warning of await readWebVoyagerSteps(steps, files)) warnings.push(warning);
    shareScreens(steps);
  } else readComputerCalls(steps, context);

  const [id, model, reward] = [asId(rest.id), asText(rest.model), asNumber(rest.reward)];
  const tools = Array.isArray(rest.tools) ? rest.tools : undefined;
  const placed: JsonObject = { id, model, reward, tools };
  const unplaced = Object.entries({ ...rest, messageFields: leftovers(all) ?? rest.messageFields }).filter(
    ([key, value]) => value !== undefined && !(Object.hasOwn(placed, key) && placed[key] !== undefined),
  );
  const policy = model === undefined ? undefined : { name: model };
  const metadata = nonEmpty(Object.fromEntries(unplaced));
  return {
    trajectory: { id, goal: { text: goal }, policy, context, tools, steps, closing, reward, metadata },
    idHint: voyager ? "webvoyager" : "chat",
    pixels: true,
    warnings,
  };
}

export const openaiChat: Importer = {
  id: "openai-chat",
  title: "OpenAI chat messages",
  record: { detect: ({ messages }) => asList(unwrapJson(messages)).some(isChatMessage), parse },
  rows: { detect: isChatMessage, parse: (messages, surroundings) => parse({ messages }, surroundings) },
};
