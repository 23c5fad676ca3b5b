import { type Flow, type FlowPass, Refusal } from "./flow";
import { HELD_STATUSES } from "./states";

const OBSTACLES = {
  needsGoal: "This task has no goal yet.",
  gold: "This task is gold already.",
  parked: "This task is flagged or archived.",
  held: "Someone holds this task.",
  worked: "Someone has worked on this task.",
};
export type Obstacle = keyof typeof OBSTACLES;

/** As much of a flow as adoption reads, so that many can be loaded at once. */
export type Adoptee = Pick<Flow, "state"> & { passes: Pick<FlowPass, "status">[] };

export function whyNotAdoptable({ state, passes }: Adoptee): Obstacle | null {
  if (state === "needs_goal") return "needsGoal";
  if (state === "approved") return "gold";
  if (state === "flagged" || state === "archived") return "parked";
  if (passes.some(({ status }) => HELD_STATUSES.includes(status))) return "held";
  // A draft that was skipped or ran out is still kept for its owner. Only a lapsed reservation is nobody's work.
  return state !== "queued" || passes.some(({ status }) => status !== "lapsed") ? "worked" : null;
}

/** Labels made elsewhere become gold, with no pass and no review. */
export function adopt(flow: Adoptee): void {
  const obstacle = whyNotAdoptable(flow);
  if (obstacle) throw new Refusal("wrong-state", OBSTACLES[obstacle]);
  flow.state = "approved";
}
