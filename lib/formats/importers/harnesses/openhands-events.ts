import type { Action } from "@/lib/domain/trajectory/schema";
import type { Turn } from "../../chat/conversation";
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
  unwrapJson,
} from "../../json";
import { kept, said } from "./shared";

/** What the events of either generation come to. */
export interface Log {
  turns: Turn[];
  tools?: unknown[];
  model?: unknown;
  version?: unknown;
  /** What the browser showed after an action. */
  pages: Map<Action, Page>;
}

export interface Page {
  screenshot: string;
  /** BrowserGym's facts about each element, by its id. */
  elements?: JsonObject;
}

export const asImage = (image: string): string =>
  /^(iVBOR|\/9j\/|UklGR)/.test(image) ? `data:image/png;base64,${image}` : image;

/** Adds an action to the log. Those of one model response make one step. */
export function addAction(
  { turns }: Log,
  open: Map<string, Turn>,
  response: string | undefined,
  turn: Turn,
): void {
  const earlier = response === undefined ? undefined : open.get(response);
  if (!earlier) {
    open.clear();
    if (response !== undefined) open.set(response, turn);
    return void turns.push(turn);
  }
  if (turn.text !== earlier.text) earlier.text = joinText([earlier.text, turn.text]) ?? "";
  earlier.calls?.push(...(turn.calls ?? []));
}

export const isEvent = ({ action, args, observation, extras }: JsonObject): boolean =>
  (typeof action === "string" && isObject(args)) || (typeof observation === "string" && isObject(extras));

const SILENT = new Set<unknown>(["null", "change_agent_state", "recall"]);
/** Copies of what the result shows, and the browser's raw trees. */
const BULK = [
  "old_content",
  "new_content",
  "diff",
  "formatted_output_and_error",
  "screenshot",
  "set_of_marks",
  "dom_object",
  "axtree_object",
  "extra_element_properties",
];

function readAction({ action, args, tool_call_metadata, ...rest }: JsonObject): Turn {
  const { thought, ...settings } = asObject(args);
  const { function_name, tool_call_id, model_response } = asObject(tool_call_metadata);
  const { choices, usage } = asObject(model_response);
  const reply = asObject(asObject(asList(choices)[0]).message);
  // The model's own call reads better than the runtime's translation of it.
  const call = asList(reply.tool_calls)
    .map(asObject)
    .find(({ id }) => id === tool_call_id);
  const given = call ? unwrapJson(asObject(call.function).arguments) : kept(settings);
  return {
    ...said("assistant", call && action === "think" ? show(reply.content) : show(thought)),
    reasoning: asText(reply.reasoning_content),
    calls: [{ id: asId(rest.id), action: { type: asText(function_name) ?? show(action), args: given } }],
    extra: kept({ ...rest, usage }, "message", "source"),
  };
}

function readObservation({ observation, content, extras, cause, success }: JsonObject): Turn {
  const facts = asObject(extras);
  const { exit_code, suffix } = { ...facts, ...asObject(facts.metadata) };
  const recalled = observation === "recall" ? kept(facts, "recall_type") : undefined;
  const words = [
    content,
    facts.formatted_output_and_error,
    facts.last_browser_action_error,
    suffix,
    recalled,
    kept(asObject(facts.outputs)),
  ];
  const failed = observation === "error" || facts.error === true || (asNumber(exit_code) ?? 0) > 0;
  return {
    role: "tool",
    name: show(observation),
    text:
      joinText([...new Set(words.map((part) => (part === suffix ? show(part).trim() : show(part))))]) ?? "",
    images: asList(facts.image_urls).flatMap((image) => asText(image) ?? []),
    callId: asId(cause),
    error: failed || undefined,
    extra: recalled ? undefined : kept({ ...facts, success }, ...BULK),
  };
}

/** The events of OpenHands before its SDK: `action` with `args`, or `observation` with `content`. */
export function readEvents(events: JsonObject[]): Log {
  const log: Log = { turns: [], pages: new Map() };
  const open = new Map<string, Turn>();
  const actions = new Map<string | undefined, Action>();
  for (const event of events) {
    const { action, observation, source } = event;
    const [args, extras] = [asObject(event.args), asObject(event.extras)];
    if (SILENT.has(action) || observation === "null") continue;
    if (observation === "agent_state_changed") {
      if (extras.reason) log.turns.push(said("system", show(extras.reason), "Stopped"));
    } else if (observation !== undefined) {
      const result = readObservation(event);
      log.turns.push(result);
      const cause = actions.get(result.callId);
      const screenshot = asText(extras.screenshot) ?? asText(extras.screenshot_path);
      if (screenshot && cause)
        log.pages.set(cause, {
          screenshot: asImage(screenshot),
          elements: asObject(extras.extra_element_properties),
        });
      else if (screenshot) result.images.push(asImage(screenshot));
    } else if (action === "system") {
      log.turns.push(said("system", show(args.content)));
      [log.tools, log.version] = [asList(args.tools), args.openhands_version];
    } else if (action === "message") {
      const images = asList(args.image_urls ?? args.images_urls).flatMap((image) => asText(image) ?? []);
      const role = source === "agent" ? "assistant" : source === "user" ? "user" : "system";
      log.turns.push({ role, text: show(args.content ?? event.message), images });
      open.clear();
    } else if (
      action === undefined ||
      (source ?? "agent") !== "agent" ||
      /^condensation$/.test(show(action))
    ) {
      const text = asText(args.summary) ?? asText(event.message) ?? show(event);
      log.turns.push(said("system", text, joinText([[source, action].map(show).join(" ").trim()])));
    } else {
      const response = asObject(asObject(event.tool_call_metadata).model_response);
      const turn = readAction(event);
      log.model ??= response.model;
      for (const call of turn.calls ?? []) actions.set(call.id, call.action).set(undefined, call.action);
      addAction(log, open, asId(response.id), turn);
    }
  }
  return log;
}
