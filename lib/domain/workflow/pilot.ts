import { type Flow, type FlowPass, Refusal } from "./flow";

/** Whether a pilot's labels can still become this task's own. */
export function awaitsPilot({ state, passes }: Flow): boolean {
  return state === "queued" && passes.every(({ submissions }) => submissions === 0);
}

/** What people submitted on their own copies becomes their annotations of the task itself. */
export function gatherPilot(flow: Flow, submitted: Pick<FlowPass, "id" | "userId" | "time">[]): FlowPass[] {
  if (!awaitsPilot(flow)) throw new Refusal("wrong-state", "This task has moved on since the pilot began.");
  const gathered = submitted.map((pass): FlowPass => ({
    ...pass,
    role: "annotator",
    status: "submitted",
    dueAt: null,
    submissions: 1,
  }));
  flow.passes = [
    ...flow.passes.filter(({ userId }) => !submitted.some((pass) => pass.userId === userId)),
    ...gathered,
  ];
  return gathered;
}
