import type { Action, Message, Step, Trajectory } from "@/lib/domain/trajectory/schema";
import { isObject, type JsonObject, joinText, nonEmpty, show } from "../../json";

// A run from any importer as plain text, or as chat messages. An image is only mentioned.

const SPEAKERS = { system: "System", user: "User", tool: "Tool" };

export function said({ text, images = [] }: { text?: string; images?: string[] }): string {
  return joinText([text, ...images.map(() => "[image]")]) ?? "";
}

export function resultText({ error, ...result }: NonNullable<Action["result"]>): string {
  return error ? `Error: ${said(result)}` : said(result);
}

/** What the agent was told before its first step, with the goal in its place after the system prompt. */
export function opening({ goal, context = [], steps }: Trajectory): Message[] {
  const wanted = goal.text.trim();
  const asks = ({ role, text }: Message): boolean => role === "user" && text.includes(wanted);
  if (context.some(asks) || steps.some((step) => step.context?.some((told) => told.text === goal.text)))
    return context;
  const place = context.findIndex(({ role }) => role !== "system");
  return context.toSpliced(place < 0 ? context.length : place, 0, { role: "user", text: goal.text });
}

export function messageText({ role, name, ...content }: Message): string {
  return `${SPEAKERS[role]}${name ? ` (${name})` : ""}: ${said(content)}`;
}

/** The goal alone where the agent was told nothing else. */
export function promptText(run: Trajectory): string {
  const messages = run.context?.length ? opening(run) : [];
  return joinText(messages.map(messageText)) ?? run.goal.text;
}

function actionText({ type, raw, args, target, result }: Action): string {
  const lines = [`Action (${type}): ${raw ?? show(args)}`.trimEnd()];
  if (target?.name) lines.push(`Target: ${target.name}`);
  if (result) lines.push(`Result: ${resultText(result)}`);
  return lines.join("\n");
}

/** What the agent thought, said and did in a step, with the results. */
export function turnText({ reasoning, message, actions }: Step): string {
  return joinText([reasoning, message, ...actions.map(actionText)]) ?? "";
}

/** A step with what arrived before it, and who took it. A step that is only text stays as it is. */
export function stepText(step: Step): string {
  const told = (step.context ?? []).map(messageText);
  const speaker = step.agent ?? (told.length > 0 ? "Assistant" : undefined);
  return joinText([...told, speaker ? `${speaker}: ${turnText(step)}` : turnText(step)]) ?? "";
}

/** Chat readers refuse a tool message that answers no call, so it is the user's. */
export function chatMessage({ role, name, ...content }: Message): JsonObject {
  return { role: role === "system" ? role : "user", name, content: said(content) };
}

export function callArguments({ raw, args }: Action): JsonObject {
  const input = args ?? raw;
  return isObject(input) ? input : { input };
}

/** The assistant's message, and then one for each result. */
export function chatTurn({ agent, reasoning, message, actions }: Step, step: number): JsonObject[] {
  const idOf = (index: number): string => `call_${step}_${index}`;
  const calls = actions.map((action, index) => ({
    id: idOf(index),
    type: "function",
    function: { name: action.type, arguments: JSON.stringify(callArguments(action)) },
  }));
  const results = actions.flatMap(({ type, result }, index) =>
    result ? [{ role: "tool", name: type, tool_call_id: idOf(index), content: resultText(result) }] : [],
  );
  // Readers of this shape look only at `content`, so the reasoning goes there too.
  const content = joinText([reasoning, message]) ?? "";
  return [{ role: "assistant", name: agent, content, tool_calls: nonEmpty(calls) }, ...results];
}
