import type { Message, Step, Trajectory } from "@/lib/domain/trajectory/schema";
import { FormatError } from "../../errors";
import { type Mouse, shareScreens } from "../../gui/vocabulary";
import { asNumber, asObject, asText, isObject, type JsonObject, nonEmpty, show } from "../../json";
import { readAction } from "./osworld-action";

interface Rows extends Pick<Trajectory, "steps" | "closing"> {
  /** The fields of the rows that open and close a run. */
  notes: JsonObject;
  warnings: string[];
}

export const isErrorRow = (row: JsonObject): boolean => "Error" in row && !("action" in row);

/** A response is the model's text, or an object that holds it. */
function responseText(response: unknown): string | undefined {
  const fields = asObject(response);
  if (!("response" in fields || "thought" in fields)) return asText(show(response).trim());
  return asText(show(fields.response || fields.thought).trim());
}

/** Adds a row to the step that the same reply began. The screen between them becomes an action's result. */
function extend(step: Step, { actions, after, reasoning, metadata }: Step): void {
  const last = step.actions.at(-1);
  if (last && step.after) last.result = { images: [step.after] };
  for (const action of actions) step.actions.push(action);
  step.after = after;
  if (reasoning && !step.reasoning?.includes(reasoning))
    step.reasoning = step.reasoning ? `${step.reasoning}\n\n${reasoning}` : reasoning;
  const own = (step.metadata ??= {});
  if (Array.isArray(own.laterRows)) own.laterRows.push(metadata);
  else own.laterRows = [metadata];
}

export function readRows(rows: unknown[]): Rows {
  const steps: Step[] = [];
  const warnings: string[] = [];
  const notes: [string, unknown][] = [];
  const mouse: Mouse = {};
  let messages: Message[] = [];
  let previous: { number?: number; response: string } | undefined;

  for (const [index, row] of rows.entries()) {
    if (!isObject(row) || !["action", "Error", "initial_state", "final_state"].some((key) => key in row))
      throw new FormatError(`Row ${index + 1} has neither an action nor an Error.`);
    if (isErrorRow(row)) {
      messages.push({ role: "system", name: "Error", text: show(row.Error) });
      continue;
    }
    if (!("action" in row)) {
      for (const entry of Object.entries(row)) notes.push(entry);
      continue;
    }
    const { action, response, screenshot_file, ...rest } = row;
    const { actions, comments } = readAction(action, mouse);
    const step: Step = {
      context: nonEmpty(messages),
      reasoning: responseText(response) ?? asText(comments.join("\n")),
      actions,
      after: asText(screenshot_file),
      metadata: nonEmpty(isObject(response) ? { ...rest, response } : rest),
    };
    const number = asNumber(row.step_num);
    const last = steps.at(-1);
    const sameReply =
      number !== undefined && previous?.number === number && previous.response === show(response);
    if (last && sameReply && messages.length === 0) extend(last, step);
    else steps.push(step);
    if (number !== undefined && number < (previous?.number ?? number))
      warnings.push(
        `The numbering starts again at step ${steps.length}: the file may hold several attempts.`,
      );
    previous = { number, response: show(response) };
    messages = [];
  }

  const noted = Object.fromEntries(notes);
  const [initial, final] = [asText(noted.initial_state), asText(noted.final_state)];
  if (steps[0]) steps[0].before = initial;
  else if (initial) messages.unshift({ role: "tool", name: "First screen", text: "", images: [initial] });
  if (final) messages.push({ role: "tool", name: "Final screen", text: "", images: [final] });
  shareScreens(steps);
  return { steps, closing: nonEmpty(messages), notes: noted, warnings };
}
