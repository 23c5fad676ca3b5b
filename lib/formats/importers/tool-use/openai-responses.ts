import { readRun } from "../../chat/read-run";
import { isResponsesItem, readItems, toItems } from "../../chat/responses-items";
import { FormatError } from "../../errors";
import { asId, asList, asText, isObject, type JsonObject } from "../../json";
import type { Draft, Importer } from "../importer";
import { factsOf, requestOf, responseOf } from "./exchange";

function detect(record: JsonObject): boolean {
  if (isObject(record.responses_create_params) || record.object === "response") return true;
  const { input, model } = requestOf(record, "input");
  if (input === undefined) return false;
  // A span of a trace has an `input` and an `output` too, but also says when it began.
  if ("startTime" in record || "start_time" in record) return false;
  const { object, output } = responseOf(record);
  return (
    object === "response" ||
    asList(output).some(isResponsesItem) ||
    (Boolean(model) && asList(input).some(isResponsesItem))
  );
}

function parse(record: JsonObject): Draft {
  const request = requestOf(record, "input");
  const response = isObject(record.response) ? responseOf(record) : record;
  const given = request.instructions ?? response.instructions;
  const instructions = asText(given) ? [{ role: "system", content: given }] : asList(given);
  const items = [...instructions, ...toItems(request.input), ...asList(response.output)];
  if (items.length === 0) throw new FormatError("The record holds neither input nor output items.");

  const answered = ["instructions", ...(Array.isArray(response.output) ? ["output", "output_text"] : [])];
  const facts = factsOf(
    record,
    ["input", "instructions", ...(response === record ? answered : [])],
    answered,
  );
  // A data set's `id` names the task, which its rollouts share.
  const own = record.object === "response";
  const metadata = own ? facts.metadata : { ...facts.metadata, id: record.id };
  const draft = readRun(readItems(items), {
    ...facts,
    id: own ? facts.id : undefined,
    metadata,
    idHint: "responses",
  });
  const expected = record.expected_answer ?? response.expected_answer;
  draft.trajectory.goal.reference = asId(expected);
  if (asText(request.previous_response_id ?? response.previous_response_id))
    draft.warnings?.push("The run continues an earlier response, whose items this record lacks.");
  return draft;
}

export const openaiResponses: Importer = {
  id: "openai-responses",
  title: "OpenAI Responses",
  refines: "openai-chat",
  record: { detect, parse },
  rows: { detect: isResponsesItem, parse: (input) => parse({ input }) },
};
