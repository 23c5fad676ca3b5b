import { mistakeOf } from "@/lib/domain/rubric/mistake";
import { agentOf, UNNAMED_AGENT } from "@/lib/domain/trajectory/agents";
import type { Message } from "@/lib/domain/trajectory/schema";
import { asIndex } from "../../importers/labelled/answers";
import { type Outlined, restore, stepAt } from "../../importers/labelled/outline";
import type { JsonObject } from "../../json";
import type { Exporter, GoldRun } from "../exporter";
import { contestedField, correctness } from "./gold";
import { jsonLines } from "./json-lines";
import { chatMessage, opening, turnText } from "./render";

interface Laid {
  fields: JsonObject;
  history: JsonObject[];
  /** The place in `history` of the step with the mistake. */
  position: number;
}

function speakerOf({ trajectory }: GoldRun, step: number): string {
  return trajectory.steps[step]?.agent || trajectory.policy?.name || UNNAMED_AGENT;
}

function original({ trajectory }: GoldRun, error: number): Laid {
  const { historyOutline, promptCount, ...fields } = trajectory.metadata ?? {};
  const outlined = historyOutline as Outlined[];
  if (typeof promptCount === "number") {
    const prompts = trajectory.context?.slice(0, promptCount) ?? [];
    fields.system_prompt = Object.fromEntries(prompts.map(({ name, text }) => [name, text]));
  }
  const position = outlined.findIndex(({ place }) => stepAt(place) === error);
  return { fields, history: restore(outlined, trajectory), position };
}

function rendered(run: GoldRun, error: number): Laid {
  const { trajectory } = run;
  const history: JsonObject[] = [];
  const tell = (messages: Message[] = []): void => {
    for (const told of messages)
      history.push({ content: chatMessage(told).content, role: told.role === "user" ? "human" : told.role });
  };
  let position = 0;
  tell(opening(trajectory));
  trajectory.steps.forEach((step, index) => {
    tell(step.context);
    if (index === error) position = history.length;
    history.push({ content: turnText(step), role: "assistant", name: speakerOf(run, index) });
  });
  tell(trajectory.closing);
  const ground_truth = trajectory.goal.reference ?? null;
  return { fields: { question_ID: trajectory.id, ground_truth, is_correct: null }, history, position };
}

/** The history gives a step with no agent its policy's name. */
function nameInHistory({ trajectory }: GoldRun, agent: string): string {
  const named = agent !== UNNAMED_AGENT || trajectory.steps.some((step) => step.agent === agent);
  return named ? agent : trajectory.policy?.name || agent;
}

function recordOf(run: GoldRun): object | undefined {
  const found = mistakeOf(run.cells, run.trajectory.steps.length);
  if (!found) return undefined;
  const { step: error, agent, reason: note } = found;
  const { fields, history, position } = (run.importedAs === "who-and-when" ? original : rendered)(run, error);
  // While gold blames the same step, the record's own agent stands, even one who is not its speaker.
  const mistake =
    asIndex(fields.mistake_step) === position
      ? { mistake_reason: note ?? fields.mistake_reason }
      : {
          mistake_agent: agentOf(speakerOf(run, error)),
          mistake_step: String(position),
          mistake_reason: note ?? "",
        };
  const outcome = fields.is_correct == null && "is_corrected" in fields ? "is_corrected" : "is_correct";
  return {
    ...fields,
    question: run.trajectory.goal.text,
    history,
    [outcome]: correctness(run, fields[outcome]),
    ...mistake,
    ...(agent && { mistake_agent: nameInHistory(run, agent) }),
    ...contestedField(run),
  };
}

export const whoAndWhen: Exporter = {
  id: "who-and-when",
  title: "Who&When",
  description: "For each run with a mistake: its history, and the agent, the step and the reason.",
  onlyWithError: true,
  needs: "mistake",
  ...jsonLines(recordOf),
};
