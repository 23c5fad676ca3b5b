import type { PassRole } from "../project/roles";
import { wantedRole, whyIneligible } from "./eligibility";
import {
  type Flow,
  type FlowContext,
  type FlowPass,
  holderOf,
  isActive,
  leaseEnd,
  type Person,
  Refusal,
  reservationEnd,
  setStatus,
} from "./flow";
import { BLIND_STATUSES, type PassStatus } from "./states";
import { applyFinding } from "./verdicts";

/** Each move changes the flow in place, or throws a Refusal. */

export interface Claim {
  person: Person;
  role: PassRole;
  /** The id to use if the person has no pass here yet. */
  passId: string;
  ahead?: boolean;
}

export function claim(flow: Flow, { person, role, passId, ahead }: Claim, context: FlowContext): FlowPass {
  if (wantedRole(flow) !== role)
    throw new Refusal("wrong-state", `This task is not waiting for its ${role}.`);
  const reason = whyIneligible(flow, person, role);
  if (reason) throw new Refusal("not-eligible", reason);

  // A reservation that was never started does not tie the person to its role.
  flow.passes = flow.passes.filter((pass) => pass.userId !== person.id || pass.role === role);
  let pass = flow.passes.find(({ userId }) => userId === person.id);
  const untouched = !pass || pass.status === "lapsed";
  if (!pass) {
    pass = {
      id: passId,
      userId: person.id,
      role,
      status: "open",
      dueAt: null,
      submissions: 0,
      time: { ms: 0, at: null },
    };
    flow.passes.push(pass);
  }
  if (ahead && untouched) setStatus(pass, "reserved", reservationEnd(context));
  else setStatus(pass, "open", ahead ? reservationEnd(context) : leaseEnd(context));

  if (role === "auditor") flow.audit = "auditing";
  else flow.state = role === "annotator" ? "annotating" : "reviewing";
  return pass;
}

const LOST: Partial<Record<PassStatus, string>> = {
  lapsed: "Your reservation ran out, and the task has moved on.",
  expired: "Your claim ran out, and the task has moved on. Your draft is kept.",
  skipped: "You skipped this task. Your draft is kept.",
  released: "This task was taken back. Your draft is kept.",
  superseded: "A lead reopened this task. Your earlier work is kept.",
};

/** Activity on a draft or a rework: starts a reservation, renews a lease, or takes back one that ran out. */
export function touch(flow: Flow, pass: FlowPass, person: Person, context: FlowContext): void {
  const ranOut = pass.status === "expired" || pass.status === "lapsed";
  if (ranOut && wantedRole(flow) === pass.role && !whyIneligible(flow, person, pass.role)) {
    claim(flow, { person, role: pass.role, passId: pass.id }, context);
  }
  const lost = LOST[pass.status];
  if (lost)
    throw new Refusal(
      "lease-lost",
      isActive(person) ? lost : "This task was taken back, as your work is on hold.",
    );
  if (pass.status !== "rework" && !BLIND_STATUSES.includes(pass.status)) {
    throw new Refusal("wrong-state", "This pass is submitted and locked.");
  }
  setStatus(pass, pass.status === "rework" ? "rework" : "open", Math.max(pass.dueAt ?? 0, leaseEnd(context)));
}

/**
 * The holder lets go. A draft returns the task to its queue. Nobody else can finish
 * a rework or a comparison, so those go to a lead.
 */
export function letGo(flow: Flow, as: "expired" | "skipped" | "released"): void {
  const pass = holderOf(flow);
  if (!pass) return;
  if (BLIND_STATUSES.includes(pass.status)) {
    setStatus(pass, pass.status === "reserved" && as !== "skipped" ? "lapsed" : as);
    if (pass.role === "auditor") flow.audit = "waiting";
    else flow.state = pass.role === "annotator" ? "queued" : "awaiting_review";
  } else if (pass.role === "auditor") {
    applyFinding(flow, pass);
  } else {
    setStatus(pass, "submitted");
    flow.state = "adjudication";
  }
}

export function skip(flow: Flow, pass: FlowPass): void {
  if (BLIND_STATUSES.includes(pass.status)) letGo(flow, "skipped");
  else if (pass.status === "expired" || pass.status === "lapsed") setStatus(pass, "skipped");
  else if (pass.status !== "skipped") throw new Refusal("wrong-state", "Only a draft can be skipped.");
}

export function expire(flow: Flow, { now }: FlowContext): void {
  if ((holderOf(flow)?.dueAt ?? Infinity) <= now) letGo(flow, "expired");
}

/** The person has left the project, or kept only these roles. */
export function leave(flow: Flow, person: Person): void {
  const pass = holderOf(flow);
  if (pass?.userId === person.id && !person.roles.includes(pass.role)) letGo(flow, "released");
}

export function renewReservation(pass: FlowPass, context: FlowContext): void {
  if (pass.status === "reserved") pass.dueAt = reservationEnd(context);
}
