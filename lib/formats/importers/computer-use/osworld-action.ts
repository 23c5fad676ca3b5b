import type { Action } from "@/lib/domain/trajectory/schema";
import { guiAction } from "../../gui/computer-tool";
import { readScript } from "../../gui/pyautogui";
import type { Mouse } from "../../gui/vocabulary";
import { asObject, asText, isObject, type JsonObject, show } from "../../json";

interface Reading {
  actions: Action[];
  /** What the action itself holds of the agent's reasoning. */
  comments: string[];
}

function readText(raw: string, mouse: Mouse): Reading {
  const word = /^(DONE|FAIL|WAIT)$/.exec(raw.trim())?.[0];
  if (!word) return readScript(raw, mouse);
  const args = { status: word === "DONE" ? "success" : "failure" };
  return { actions: [word === "WAIT" ? { type: "wait", raw } : { type: "finish", raw, args }], comments: [] };
}

function readObject(action: JsonObject, mouse: Mouse): Action[] {
  const { action_type, name, input, command, parameters, ...flat } = action;
  const script = asText(command) ?? ("action_space" in action ? asText(action.action) : undefined);
  if (isObject(input)) {
    const call = guiAction(asText(input.action) ?? asText(name) ?? "unknown", input, script ? {} : mouse);
    if (!script) return [call];
    // The model saw a smaller screen than the one saved. Only the command that ran has the true position.
    const { points } = readScript(script, mouse).actions.findLast((ran) => ran.points) ?? {};
    return [{ ...call, raw: script.trim(), points }];
  }
  const type = asText(action_type) ?? asText(action.action) ?? asText(action.type) ?? "unknown";
  if (script || /^(DONE|FAIL|WAIT)$/.test(type)) return readText(script ?? type, mouse).actions;
  return [{ ...guiAction(type, { ...flat, ...asObject(parameters) }, mouse), raw: show(action) }];
}

/** Reads a script, a word such as `DONE`, an object of the `computer_13` space, or an agent's own wrapper. */
export function readAction(action: unknown, mouse: Mouse): Reading {
  if (Array.isArray(action)) {
    const each = action.map((item) => readAction(item, mouse));
    return {
      actions: each.flatMap(({ actions }) => actions),
      comments: each.flatMap(({ comments }) => comments),
    };
  }
  if (!isObject(action)) return readText(show(action), mouse);
  const { raw_response, ...rest } = action;
  return { actions: readObject(rest, mouse), comments: raw_response ? [show(raw_response)] : [] };
}
