import { claim, letGo } from "./claims";
import { wantedRole, whyIneligible } from "./eligibility";
import {
  annotationsOf,
  standingPass,
  type Flow,
  type FlowContext,
  holderOf,
  overdueAt,
  type Person,
  Refusal,
  setStatus,
} from "./flow";
import { BLIND_STATUSES, LEAD_ACTIONS, type LeadAction } from "./states";

const isParked = ({ state }: Flow): boolean => state === "flagged" || state === "archived";
const hasDraft = (flow: Flow): boolean => BLIND_STATUSES.some((status) => status === holderOf(flow)?.status);

const possible: Record<LeadAction, (flow: Flow) => boolean> = {
  release: (flow) => holderOf(flow) !== undefined,
  reassign: (flow) => wantedRole(flow) !== null || hasDraft(flow),
  // Only work that has had its review can be ruled on, so no gold skips one.
  escalate: (flow) =>
    ["comparing", "rework", "approved"].includes(flow.state) ||
    (flow.state === "queued" && annotationsOf(flow).length > 1),
  reopen: ({ state, passes }) => state !== "needs_goal" && (state !== "queued" || passes.length > 0),
  archive: ({ state }) => state !== "archived",
};

export function possibleActions(flow: Flow): LeadAction[] {
  return LEAD_ACTIONS.filter((action) => possible[action](flow));
}

function check(flow: Flow, action: LeadAction): void {
  if (possible[action](flow)) return;
  throw new Refusal(
    "wrong-state",
    `There is nothing to ${action} while the task is in the state ${flow.state}.`,
  );
}

export function release(flow: Flow): void {
  check(flow, "release");
  letGo(flow, "released");
}

export function reassign(flow: Flow, person: Person, passId: string, context: FlowContext): void {
  check(flow, "reassign");
  letGo(flow, "released");
  const role = wantedRole(flow);
  // The new owner may not be at their desk, so they get as long as a rework does.
  if (role) claim(flow, { person, role, passId }, context).dueAt = overdueAt(context);
}

export function escalate(flow: Flow): void {
  check(flow, "escalate");
  letGo(flow, "released");
  flow.state = "adjudication";
}

/** Gold that is in doubt gets a fresh blind review or, where it had none or nobody is left to give one, a lead's ruling. */
export function reviewAgain(flow: Flow, team: Person[]): void {
  escalate(flow);
  if (!standingPass(flow, "reviewer") || team.every((person) => whyIneligible(flow, person, "reviewer")))
    return;
  for (const pass of flow.passes)
    if (pass.role !== "annotator" && pass.submissions > 0) setStatus(pass, "superseded");
  Object.assign(flow, { state: "awaiting_review", round: 0, audit: null, finding: null });
}

export function park(flow: Flow, state: "flagged" | "archived"): void {
  check(flow, "archive");
  letGo(flow, "released");
  if (!isParked(flow)) flow.resumeState = flow.state;
  flow.state = state;
}

/** Throws away the task's progress. Every pass and revision is kept. */
export function restart(flow: Flow): void {
  for (const pass of flow.passes) {
    const untouched = pass.status === "reserved" || pass.status === "lapsed";
    setStatus(pass, untouched ? "lapsed" : pass.submissions > 0 ? "superseded" : "released");
  }
  Object.assign(flow, { round: 0, audit: null, finding: null });
  if (isParked(flow)) flow.resumeState = "queued";
  else flow.state = "queued";
}

/** A flagged or archived task goes back to where it was; any other starts again. */
export function reopen(flow: Flow): void {
  check(flow, "reopen");
  if (!isParked(flow)) return restart(flow);
  flow.state = flow.resumeState ?? "queued";
  flow.resumeState = null;
}
