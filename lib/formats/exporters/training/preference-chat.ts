import type { Message, Step, Trajectory } from "@/lib/domain/trajectory/schema";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { asObject, asText, type JsonObject, joinText, nonEmpty } from "../../json";
import { callArguments, opening, resultText, said } from "./render";

// A run as TRL's chat messages. Content is a list of parts throughout, so that a column has one type.

type Part = { type: "text"; text: string } | { type: "image" };

export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  name?: string;
  content: Part[];
  tool_calls?: JsonObject[];
}

const textParts = (text?: string): Part[] => (text ? [{ type: "text", text }] : []);

function assistant({ actions, message }: Turn, withPlaces = false): ChatMessage {
  const calls = actions.map((action) => ({
    type: "function",
    function: {
      name: action.type,
      arguments: {
        ...callArguments(action),
        ...(withPlaces && { target: action.target, points: action.points }),
      },
    },
  }));
  return { role: "assistant", content: textParts(message), tool_calls: nonEmpty(calls) };
}

/** Both turns in one style: words beside a call are kept only where both have some, and they differ. */
export function contrast(chosen: Turn, rejected: Turn): { chosen: ChatMessage[]; rejected: ChatMessage[] } {
  const bothSpeak = chosen.message && rejected.message && chosen.message !== rejected.message;
  const write = ({ actions, message }: Turn, withPlaces: boolean): ChatMessage =>
    assistant({ actions, message: bothSpeak || actions.length === 0 ? message : undefined }, withPlaces);
  // Some logs keep an action's element apart from its arguments.
  const alike = JSON.stringify(write(chosen, false)) === JSON.stringify(write(rejected, false));
  return { chosen: [write(chosen, alike)], rejected: [write(rejected, alike)] };
}

/** The references of the images that the prompt for a step may show: the user's, the step's, and its screen. */
export function imagesFor({ context = [], steps }: Trajectory, index: number): string[] {
  const { context: arrived = [], before = steps[index - 1]?.after } = steps[index]!;
  const told = [...context.filter(({ role }) => role === "user"), ...arrived];
  return [...new Set([...told.flatMap(({ images = [] }) => images), ...(before ? [before] : [])])];
}

const heard = ({ role, name, ...content }: Message): ChatMessage => ({
  // Chat readers refuse a tool message that answers no call.
  role: role === "system" ? role : "user",
  content: textParts(name ? joinText([`${name}:`, said(content)]) : said(content)),
});

const taken = (step: Step): ChatMessage[] => [
  assistant(step),
  ...step.actions.map(({ type, result }): ChatMessage => ({
    role: "tool",
    name: type,
    content: [{ type: "text", text: result ? resultText(result) : "" }],
  })),
];

/** All that the agent was told and did before a step, without its reasoning, and then `images` images. */
export function promptFor(run: Trajectory, index: number, images: number): ChatMessage[] {
  const steps = run.steps.slice(0, index + 1);
  const messages: ChatMessage[] = [
    ...opening({ ...run, steps }).map(heard),
    ...steps.flatMap((step, at) => [...(step.context ?? []).map(heard), ...(at < index ? taken(step) : [])]),
    // TRL counts no image in a tool message.
    { role: "user", content: Array.from({ length: images }, () => ({ type: "image" })) },
  ];
  const prompt: ChatMessage[] = [];
  for (const message of messages) {
    const last = prompt.at(-1);
    if (message.role === "user" && last?.role === "user") last.content.push(...message.content);
    else if (message.content.length > 0 || message.tool_calls) prompt.push(message);
  }
  // After the assistant's own message, a trainer would take the pair for the rest of that message.
  if (prompt.at(-1)?.role === "assistant") prompt.push({ role: "user", content: textParts("Continue.") });
  return prompt;
}

/** The chat templates of text models take a string. */
export const asPlainText = (messages: ChatMessage[]): object[] =>
  messages.map((message) => ({
    ...message,
    content: joinText(message.content.map((part) => (part.type === "text" ? part.text : undefined))) ?? "",
  }));

/** A tool in OpenAI's chat, OpenAI's Responses or Anthropic's form, as a function schema. */
export function functionSchema(tool: unknown): unknown {
  const { name, description, parameters, input_schema } = asObject(asObject(tool).function ?? tool);
  if (!asText(name)) return tool;
  return { type: "function", function: { name, description, parameters: parameters ?? input_schema } };
}
