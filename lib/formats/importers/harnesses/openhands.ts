import { LimitError } from "@/lib/domain/limits";
import { leftovers, takeGoal, toConversation } from "../../chat/conversation";
import { FormatError } from "../../errors";
import { asId, asList, asObject, asText, isObject, type JsonObject, nonEmpty, show } from "../../json";
import type { Draft, Drafts, Importer, Surroundings } from "../importer";
import { isEvent, readEvents } from "./openhands-events";
import { showPages } from "./openhands-pages";
import { isSdkEvent, readSdkEvents } from "./openhands-sdk";
import { kept, policyOf, withoutCredentials } from "./shared";

const LISTS = ["history", "events", "trajectory"];
/** A conversation as it is stored: `12.json`, or the SDK's `event-00012-<id>.json`. */
const EVENT_FILE = /^(\d+|event[-_]\d+[-_][\w-]+)\.json$/i;

const isAnyEvent = (raw: JsonObject): boolean =>
  isSdkEvent(raw) || (isEvent(raw) && ("source" in raw || "message" in raw));
const listName = (record: JsonObject): string =>
  LISTS.find((name) => Array.isArray(record[name])) ?? "history";

async function parse(record: JsonObject, surroundings: Surroundings): Promise<Draft> {
  const { [listName(record)]: history, instruction, metadata: settings, ...rest } = record;
  if (!Array.isArray(history) && !("instance_id" in record))
    throw new FormatError("The record holds no list of events.");
  // Older evaluations write each action and its observation as a pair.
  const events = asList(history)
    .flat()
    .map((event, index) => {
      if (!isObject(event)) throw new FormatError(`Event ${index + 1} is not an object.`);
      return event;
    });
  const log = events.some(isSdkEvent) ? readSdkEvents(events) : readEvents(events);
  const { goal, rest: turns } = takeGoal(log.turns);
  const { context, steps, closing } = toConversation(turns);
  await showPages(steps, log.pages, surroundings);
  for (const step of steps) {
    // A `finish` with no words of its own says the text beside it to the user.
    const [action, ...others] = step.actions;
    if (action?.type === "finish" && others.length === 0 && !kept(asObject(action.args)))
      [step.message, step.reasoning] = [step.reasoning, undefined];
  }

  const { llm_config, llm } = asObject(settings);
  const { resolved } = asObject(rest.report ?? asObject(rest.test_result).report);
  return {
    trajectory: {
      goal: { text: goal || show(instruction) },
      policy: policyOf("openhands", asObject(llm_config ?? llm).model ?? log.model, log.version),
      context,
      tools: log.tools && nonEmpty(log.tools),
      steps,
      closing,
      reward: typeof resolved === "boolean" ? Number(resolved) : undefined,
      metadata: kept({
        ...rest,
        instruction: goal && instruction !== goal ? instruction : undefined,
        settings: withoutCredentials(settings),
        messageFields: leftovers(log.turns),
      }),
    },
    idHint: asId(rest.instance_id) ?? "openhands",
  };
}

/** Where each event has a file of its own, the first file reads them all. */
async function parseEvents(history: unknown[], surroundings: Surroundings): Promise<Drafts> {
  const { files, limits } = surroundings;
  // The cache holds the same events again, in pages.
  if (files.folders.at(-1) === "event_cache") return [];
  if (history.length > 1 || !EVENT_FILE.test(files.name)) return parse({ history }, surroundings);
  if (files.alreadyRead) return [];
  const number = (name: string): number => Number(/\d+/.exec(name)?.[0]);
  const names = [files.name, ...(await files.siblings())].filter((name) => EVENT_FILE.test(name));
  files.claim(names);
  const events: unknown[] = [];
  const warnings: string[] = [];
  let size = 0;
  for (const name of names.sort((a, b) => number(a) - number(b))) {
    try {
      events.push(await files.json(name));
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      warnings.push(`${name} could not be read, so the run is incomplete.`);
      continue;
    }
    size += show(events.at(-1)).length;
    if (size > limits.trajectoryBytes) throw new LimitError("trajectoryBytes", limits);
  }
  const { model } = asObject(asObject(asObject(await files.json("../base_state.json")).agent).llm);
  const metadata = asText(model) && { llm: { model } };
  return { ...(await parse({ history: events, metadata }, surroundings)), warnings };
}

export const openhands: Importer = {
  id: "openhands",
  title: "OpenHands",
  record: {
    detect: (raw) =>
      isAnyEvent(asObject([asList(raw[listName(raw)])[0]].flat()[0])) ||
      ("instance_id" in raw && "test_result" in raw && "history" in raw),
    parse,
  },
  rows: { detect: isAnyEvent, parse: parseEvents },
};
