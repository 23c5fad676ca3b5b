import type { Turn } from "../../chat/conversation";
import type { Facts } from "../../chat/read-run";
import { asId, asNumber, asObject, asText, isObject, type JsonObject, nonEmpty } from "../../json";

const REQUEST_KEYS = ["responses_create_params", "request", "params", "body"];

/** HTTP logs and batch files wrap each side in a `body`. */
const bodyOf = (side: unknown): JsonObject => asObject(asObject(side).body ?? side);

function requestKey(record: JsonObject, field: string): string | undefined {
  return field in record ? undefined : REQUEST_KEYS.find((key) => field in bodyOf(record[key]));
}

/** The request that holds `field`: the record itself, or a part of it. */
export function requestOf(record: JsonObject, field: string): JsonObject {
  const key = requestKey(record, field);
  return key === undefined ? record : bodyOf(record[key]);
}

export const responseOf = ({ response }: JsonObject): JsonObject => bodyOf(response);

function without(object: JsonObject, keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

function trimSide(side: JsonObject, keys: string[]): JsonObject | undefined {
  return nonEmpty(isObject(side.body) ? { ...side, body: without(side.body, keys) } : without(side, keys));
}

/**
 * What a logged call says beside its conversation, which was read from the fields `asked` (the first of
 * them marks the request) and `answered`.
 */
export function factsOf(
  record: JsonObject,
  asked: [string, ...string[]],
  answered: string[],
): Omit<Facts, "idHint"> {
  const key = requestKey(record, asked[0]);
  const [request, response] = [requestOf(record, asked[0]), responseOf(record)];
  const tools = [request.tools, response.tools].find(Array.isArray);
  const placed = { id: asId(record.id), model: asText(record.model), reward: asNumber(record.reward), tools };
  const taken = Object.entries(placed).flatMap(([name, value]) => (value === undefined ? [] : name));
  const sides = tools ? ["tools"] : [];

  const metadata = without(record, key === undefined ? [...taken, ...asked] : taken);
  if (key !== undefined) metadata[key] = trimSide(asObject(record[key]), [...asked, ...sides]);
  if (isObject(record.response)) metadata.response = trimSide(record.response, [...answered, ...sides]);
  const model = asText(response.model) ?? asText(request.model) ?? placed.model;
  return { id: placed.id, reward: placed.reward, tools, model, metadata };
}

const gist = ({ role, text, calls = [] }: Turn): string =>
  JSON.stringify([role, text, calls.map(({ id }) => id)]);

/** Some logs add the reply to the request's messages before they write both. */
export function withReply(turns: Turn[], reply: Turn[]): Turn[] {
  const [last, first] = [turns.at(-1), reply[0]];
  return [...(last && first && gist(last) === gist(first) ? turns.slice(0, -1) : turns), ...reply];
}
