import { createHash } from "node:crypto";
import type { Limits } from "@/lib/domain/limits";
import { leftovers, toConversation, type Turn } from "../../chat/conversation";
import { readLogprobs } from "../../chat/logprobs";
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
  joinText,
  nonEmpty,
  show,
} from "../../json";
import type { Draft, Drafts, Importer, Surroundings } from "../importer";
import { readInspectMessages, resolver } from "./inspect-messages";
import { kept, MESSAGE_FORMATS, oneOfMany, said, withoutCredentials } from "./shared";

const GRADES = new Map(Object.entries({ c: 1, p: 0.5, i: 0, n: 0, yes: 1, no: 0, true: 1, false: 0 }));
const HEADERS = ["../header.json", "../_journal/start.json", "../start.json"];
const LOG_FIELDS = [
  "eval_id",
  "run_id",
  "task",
  "task_version",
  "task_args",
  "solver",
  "created",
  "tags",
  "metadata",
];

/** The first score that Inspect's own metrics would count as a number. */
function rewardOf(scores: unknown): number | undefined {
  return Object.values(asObject(scores))
    .map((score) => show(asObject(score).value).trim().toLowerCase())
    .map((value) => GRADES.get(value) ?? (value ? asNumber(Number(value)) : undefined))
    .find((reward) => reward !== undefined);
}

/** The model calls that were answered before scoring began. Those after it are a grader's. */
function solverCalls(events: unknown[]): JsonObject[] {
  const all = events.map(asObject);
  const scoring = all.findIndex(({ type }) => type === "scorer" || type === "scorers");
  return all
    .slice(0, scoring < 0 ? undefined : scoring)
    .filter(({ event, error }) => event === "model" && !error);
}

const choiceOf = (output: unknown): JsonObject => asObject(asList(asObject(output).choices)[0]);
const isModelTurn = ({ role, extra }: Turn): boolean => role === "assistant" && extra?.source !== "input";

/** Answers that came with the dataset are examples, not the model's steps. */
function asExample(turn: Turn): Turn {
  if (turn.role !== "assistant" || isModelTurn(turn)) return turn;
  const calls = (turn.calls ?? []).map(({ action }) => `${action.type} ${show(action.args)}`);
  const text = joinText([turn.reasoning, turn.text, ...calls]) ?? "";
  return { ...said("system", text, "Answer given in the input"), images: turn.images };
}

/** The request is the last thing that the user says before, or else after, any worked examples. */
function requestOf(input: Turn[]): string {
  const users = input.filter(({ role }) => role === "user").map(({ text }) => text);
  return (input.some(({ role }) => role === "assistant") ? users.at(-1) : joinText(users)) ?? "";
}

function readSample(sample: JsonObject, spec: JsonObject, limits: Limits): Draft {
  const { input, messages, target, output, events, attachments, transcript, ...rest } = sample;
  const older = asObject(transcript);
  const warnings: string[] = [];
  const resolve = resolver(asObject(attachments ?? older.content), limits, warnings);
  const read = (list: unknown): Turn[] => readInspectMessages(asList(resolve(list)));
  const given = read(Array.isArray(input) ? input : [{ role: "user", content: input }]);
  const request = requestOf(given);
  let turns = read(messages);
  if (turns.length === 0) turns = given;
  if (!turns.some(({ role }) => role === "assistant") && choiceOf(output).message)
    turns = [...turns, ...read([choiceOf(output).message])];
  if (turns.some(isModelTurn)) turns = turns.map(asExample);

  const calls = solverCalls(asList(events ?? older.events));
  const choices = [...calls.map((call) => call.output), output].map(choiceOf);
  const logprobs = new Map(choices.map((choice) => [asObject(choice.message).id, choice.logprobs]));
  const acted = turns.filter(({ role }) => role === "assistant");
  for (const turn of acted) {
    if (turn.extra?.id ?? turn === acted.at(-1)) turn.logprobs = readLogprobs(logprobs.get(turn.extra?.id));
  }
  if (calls.length > acted.length)
    warnings.push(
      `${calls.length - acted.length} model call(s), such as a subagent's, are only in the events and are not steps.`,
    );

  const first = turns.findIndex(({ role }) => role === "user");
  const opener = turns[first];
  if (opener?.text === request && !turns.slice(0, first).some(({ role }) => role === "assistant"))
    turns = turns.toSpliced(first, 1, ...(opener.images.length > 0 ? [{ ...opener, text: "" }] : []));
  const conversation = toConversation(turns);
  const { context, steps, closing } = conversation;
  readComputerCalls(steps, context);

  const options = asList(rest.choices).map(
    (choice, index) => `${String.fromCharCode(65 + index)}) ${show(choice)}`,
  );
  const text = joinText([request, options.join("\n")]) ?? "";
  const reference = [target].flat().map(show).join("\n").trim() || undefined;
  const name = clip(`${asText(spec.task) ?? "inspect"}-${show(rest.id)}`);
  // Samples can share their words and differ in picture, sandbox or target, and a dataset can change.
  const digest = createHash("sha256")
    .update(show([text, reference]))
    .digest("hex")
    .slice(0, 8);
  const model = asText(spec.model) ?? asText(asObject(output).model);
  return {
    trajectory: {
      goal: { id: text ? `${name}-${digest}` : undefined, text, reference },
      policy: model === undefined ? undefined : { name: model },
      context,
      tools: nonEmpty(asList(resolve(calls[0]?.tools))),
      steps,
      closing,
      reward: rewardOf(rest.scores ?? { score: rest.score }),
      metadata: kept(
        {
          ...rest,
          messageFields: leftovers(
            turns.map((turn) => ({ ...turn, extra: kept({ ...turn.extra }, "id", "source") })),
          ),
          output: kept(
            { ...asObject(output), stop_reason: choiceOf(output).stop_reason },
            "choices",
            "completion",
          ),
          eval: withoutCredentials(kept(Object.fromEntries(LOG_FIELDS.map((key) => [key, spec[key]])))),
        },
        "events_data",
      ),
    },
    idHint: `${name}-epoch-${asId(rest.epoch) ?? 1}`,
    pixels: true,
    warnings: [...warnings, ...conversation.warnings],
  };
}

const isSample = (raw: JsonObject): boolean =>
  "epoch" in raw && "input" in raw && "target" in raw && Array.isArray(raw.messages);

async function parse(record: JsonObject, { files, limits }: Surroundings): Promise<Drafts> {
  if (!("eval" in record) && Array.isArray(record.messages)) {
    const header = await files.firstExisting(HEADERS);
    return readSample(record, asObject(asObject(header && (await files.json(header))).eval), limits);
  }
  const samples = asList(record.samples);
  if (samples.length === 0)
    throw new FormatError(
      "The Inspect log holds no samples: none had finished, or it was run without logging them.",
    );
  return samples.map((sample, index) =>
    oneOfMany(`Sample ${index + 1}`, () => {
      if (!isObject(sample)) throw new FormatError("It is not an object.");
      return readSample(sample, asObject(record.eval), limits);
    }),
  );
}

export const inspect: Importer = {
  id: "inspect",
  title: "Inspect",
  refines: MESSAGE_FORMATS,
  record: {
    detect: (raw) => isSample(raw) || ("task" in asObject(raw.eval) && ("samples" in raw || "plan" in raw)),
    parse,
  },
};
