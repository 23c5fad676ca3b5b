import type { Turn } from "../../chat/conversation";
import { readLogprobs } from "../../chat/logprobs";
import { isChatMessage, readContent, readMessages } from "../../chat/openai-message";
import { readRun, systemTurn } from "../../chat/read-run";
import { isResponsesItem, readItems } from "../../chat/responses-items";
import { isWebVoyager, readWebVoyagerSteps, tidyTurns } from "../../chat/webvoyager";
import { shareScreens } from "../../gui/vocabulary";
import { asList, asObject, isObject, type JsonObject, unwrapJson } from "../../json";
import type { Draft, Importer, Surroundings } from "../importer";
import { isAnthropic } from "./anthropic";
import { factsOf, requestOf, responseOf, withReply } from "./exchange";

const messagesOf = (record: JsonObject): unknown[] =>
  asList(unwrapJson(requestOf(record, "messages").messages));

/** A list of Responses items often opens with a plain message, and so is first taken for a chat. */
const holdsItems = (list: unknown[]): boolean =>
  list.some((entry) => !isChatMessage(entry) && isResponsesItem(entry));

function readChoice(choice: unknown): Turn[] {
  const { message, logprobs, ...rest } = asObject(choice);
  return readMessages([{ role: "assistant", ...rest, ...asObject(message) }]).map((turn) => ({
    ...turn,
    logprobs: readLogprobs(logprobs),
  }));
}

/** A question may have `choices` too, which are not replies. */
const repliesIn = ({ choices }: JsonObject): Turn[][] | undefined =>
  isObject(asObject(asList(choices)[0]).message) ? asList(choices).map(readChoice) : undefined;

async function parse(record: JsonObject, { files }: Surroundings): Promise<Draft[]> {
  const list = messagesOf(record);
  const system = readContent(requestOf(record, "messages").system).text;
  const turns = holdsItems(list) ? readItems(list) : readMessages(list);
  if (system) turns.unshift(systemTurn(system));
  const [beside, nested] = [repliesIn(record), repliesIn(responseOf(record))];
  const asked = [...(beside ? ["choices"] : []), ...(system ? ["system"] : [])];
  const facts = factsOf(record, ["messages", ...asked], nested && !beside ? ["choices"] : []);

  if (isWebVoyager(turns, files)) {
    const draft = readRun(tidyTurns(turns), { ...facts, idHint: "webvoyager" });
    draft.warnings = [...(draft.warnings ?? []), ...(await readWebVoyagerSteps(draft.trajectory, files))];
    shareScreens(draft.trajectory.steps);
    return [draft];
  }
  const replies = beside ?? nested ?? [[]];
  if (replies.length === 1)
    return replies.map((reply) => readRun(withReply(turns, reply), { ...facts, idHint: "chat" }));
  // Each choice ends a run of its own. Making a run changes its turns, so each takes a copy.
  return replies.map((reply) =>
    readRun(withReply(structuredClone(turns), reply), {
      ...facts,
      id: undefined,
      idHint: facts.id ?? "chat",
    }),
  );
}

/** Only the whole of a bare list shows whose it is. */
async function parseList(messages: unknown[], around: Surroundings): Promise<Draft[]> {
  const format = holdsItems(messages)
    ? "openai-responses"
    : isAnthropic({ messages })
      ? "anthropic"
      : undefined;
  return (await parse({ messages }, around)).map((draft) => ({ ...draft, format }));
}

export const openaiChat: Importer = {
  id: "openai-chat",
  title: "OpenAI chat messages",
  record: { detect: (record) => messagesOf(record).some(isChatMessage), parse },
  rows: { detect: isChatMessage, parse: parseList },
};
