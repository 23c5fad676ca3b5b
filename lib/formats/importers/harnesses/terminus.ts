import type { Call } from "../../chat/conversation";
import { asObject, isObject, type JsonObject, joinText, show, unwrapJson } from "../../json";
import { spans } from "./shared";

function fromJson(text: string): JsonObject | undefined {
  const [start, end] = [text.indexOf("{"), text.lastIndexOf("}") + 1];
  const reply = start < 0 ? undefined : unwrapJson(text.slice(start, end));
  if (!isObject(reply)) return undefined;
  const around = (text.slice(0, start) + text.slice(end)).replace(/```(json)?/g, "").trim();
  return { "": around, ...reply };
}

function fromXml(text: string): JsonObject | undefined {
  const tag = (name: string): string | undefined => spans(text, `<${name}>`, `</${name}>`)[0]?.inner;
  const block = tag("commands");
  if (block === undefined) return undefined;
  const commands = spans(block, "<keystrokes", "</keystrokes>").map(({ inner }) => {
    const duration = /^\s+duration=["']([\d.]+)/.exec(inner)?.[1];
    return { keystrokes: inner.slice(inner.indexOf(">") + 1), duration: duration && Number(duration) };
  });
  return {
    "": text.slice(0, Math.max(0, text.indexOf("<response>"))).trim(),
    analysis: tag("analysis")?.trim(),
    plan: tag("plan")?.trim(),
    commands,
    task_complete: tag("task_complete")?.trim(),
  };
}

const heading = (key: string): string =>
  key && `${key.charAt(0).toUpperCase()}${key.slice(1).replaceAll("_", " ")}: `;

/** A reply that Terminus wrote as JSON or XML, as the thoughts and calls that Harbor would have made of it. */
export function readTerminusReply(text: string): { thoughts?: string; calls: Call[] } | undefined {
  const reply = [fromJson(text), fromXml(text)].find(
    (fields) => Array.isArray(fields?.commands) && (fields.analysis ?? fields.state_analysis) !== undefined,
  );
  const { commands, task_complete, is_task_complete, ...words } = reply ?? {};
  if (!Array.isArray(commands) || !commands.every((command) => "keystrokes" in asObject(command)))
    return undefined;
  const calls: Call[] = commands.map((args: unknown) => ({ action: { type: "bash_command", args } }));
  if (/^true$/i.test(show(task_complete ?? is_task_complete)))
    calls.push({ action: { type: "mark_task_complete" } });
  const thoughts = Object.entries(words).map(([key, value]) => show(value) && heading(key) + show(value));
  return { thoughts: joinText(thoughts), calls };
}

/** Terminus's first prompt less its reply format and its terminal screen, which differs from run to run. */
export function terminusGoal(prompt: string): string | undefined {
  const start = prompt.indexOf("\nTask Description:\n");
  const end = prompt.lastIndexOf("\nCurrent terminal state:");
  if (start < 0 || end < start) return undefined;
  return joinText([prompt.slice(0, start).split("\n", 1)[0], prompt.slice(start, end).trim()]);
}
