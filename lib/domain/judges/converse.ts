import type { Probe, ProbeQuestion } from "../probes/probe";
import { questionKey } from "../probes/terms";
import type { Cost } from "../signals/report";
import type { ChatRequest, Completion, ToolCall } from "./chat";
import type { Prompt } from "./prompt";
import { oneLine } from "./run-message";
import type { FailureCause } from "./terms";
import { readCall, toolsOf } from "./tools";

/** Turns with tools beyond one for each probe, in which a model can mend a bad call. */
const SPARE_TURNS = 2;

type Failure = { failure: FailureCause; detail?: string };

export interface Parties {
  model(request: ChatRequest): Promise<Completion>;
  environment(question: ProbeQuestion): Promise<string | Failure>;
}

/** What a judgment has used so far. The caller owns it, and so still has it if a party throws. */
export interface Spent {
  cost: Cost;
  probes: Probe[];
}

/** Asks the model and runs the checks that it calls until it decides. That takes at most budget + 3 turns. */
export async function converse(
  request: ChatRequest,
  offer: Prompt["probes"],
  parties: Parties,
  { cost, probes }: Spent,
): Promise<{ json: unknown; failure?: undefined } | Failure> {
  const { budget = 0, checks = [] } = offer ?? {};
  const messages = [...request.messages];

  async function answer(call: ToolCall): Promise<{ answer: string } | { error: string } | Failure> {
    const question = readCall(checks, call);
    if ("error" in question) return question;
    const known = probes.find((probe) => questionKey(probe) === questionKey(question));
    if (known) return { answer: known.answer };
    if (probes.length >= budget) return { error: "No probes are left." };
    const said = await parties.environment(question);
    if (typeof said !== "string") return said;
    cost.probes = probes.push({ ...question, answer: said });
    return { answer: said };
  }
  const leftAt = (turn: number): number => (turn < budget + SPARE_TURNS ? budget - probes.length : 0);

  for (let turn = 0; ; turn++) {
    const tools = leftAt(turn) > 0 ? toolsOf(checks) : undefined;
    const reply = await parties.model({ ...request, messages: [...messages], tools });
    cost.tokens += reply.tokens;
    if (reply.estimated) cost.estimated = true;
    if (!("calls" in reply)) return reply;
    if (!tools) return { failure: "malformed", detail: "It called a tool when it had to decide." };

    messages.push({ role: "assistant", content: reply.content, tool_calls: reply.calls });
    for (const call of reply.calls) {
      const result = await answer(call);
      if ("failure" in result) return result;
      // In the tool's message, since some servers refuse a user's straight after one.
      const probesLeft = leftAt(turn + 1);
      const content = oneLine({ ...result, probesLeft, ...(probesLeft === 0 && { next: "Decide now." }) });
      messages.push({ role: "tool", tool_call_id: call.id, content });
    }
  }
}
