import type { AuditFinding } from "../review/gate";
import { mayAdjudicate } from "./eligibility";
import {
  expose,
  type Flow,
  type FlowContext,
  type FlowPass,
  isActive,
  overdueAt,
  type Person,
  Refusal,
  setStatus,
  standingPass,
} from "./flow";

export type Decision = "approved" | "rework" | "adjudication";

const AFTER_ANNOTATION = { single: "approved", review: "awaiting_review", overlap: "queued" } as const;

/** Asks the pass's owner for more, or a lead if the owner has gone. */
function handTo(flow: Flow, role: "annotator" | "reviewer", team: Person[], context: FlowContext): void {
  const pass = standingPass(flow, role);
  if (
    pass &&
    team.some((person) => person.id === pass.userId && person.roles.includes(role) && isActive(person))
  ) {
    flow.state = role === "annotator" ? "rework" : "comparing";
    setStatus(pass, flow.state, overdueAt(context));
    expose(flow, pass.userId);
  } else {
    flow.state = "adjudication";
  }
}

export function submit(flow: Flow, pass: FlowPass, team: Person[], context: FlowContext): void {
  if (pass.status !== "open" && pass.status !== "rework")
    throw new Refusal("wrong-state", "This pass is not open.");
  const reworked = pass.status === "rework";
  pass.submissions++;
  setStatus(pass, "submitted");

  if (flow.exercise === "exam" || flow.exercise === "pilot") {
    flow.state = "archived";
  } else if (flow.exercise === "practice") {
    flow.state = "comparing";
    setStatus(pass, "comparing", overdueAt(context));
  } else if (pass.role === "auditor") {
    setStatus(pass, "comparing", overdueAt(context));
    expose(flow, pass.userId);
  } else if (pass.role === "reviewer" || reworked) {
    handTo(flow, "reviewer", team, context);
  } else {
    flow.state = AFTER_ANNOTATION[context.workflow];
  }
}

/** All who were to label the task blind have done so. */
export function conclude(flow: Flow, differ: boolean): void {
  if (flow.state !== "queued") throw new Refusal("wrong-state", "This task is not between annotators.");
  flow.state = differ ? "adjudication" : "approved";
}

export function closePractice(flow: Flow, pass: FlowPass): void {
  requireComparing(pass);
  setStatus(pass, "submitted");
  flow.state = "archived";
}

export function requireComparing(pass: FlowPass): void {
  if (pass.status === "comparing") return;
  const early = pass.submissions === 0 && pass.role !== "annotator";
  throw new Refusal(
    "wrong-state",
    early ? "Submit your own labels first." : "No verdict is asked of this pass.",
  );
}

export function decide(
  flow: Flow,
  pass: FlowPass,
  gate: { passed: boolean; team: Person[] },
  context: FlowContext,
): Decision {
  requireComparing(pass);
  setStatus(pass, "submitted");
  if (gate.passed) return (flow.state = "approved");
  if (flow.round >= context.settings.reworkRounds) return (flow.state = "adjudication");

  // A reviewer's hidden check has no annotator, and must not let on.
  if (flow.exercise) flow.state = "rework";
  else handTo(flow, "annotator", gate.team, context);
  if (flow.state !== "rework") return "adjudication";
  flow.round++;
  return "rework";
}

export function applyFinding(flow: Flow, pass: FlowPass): AuditFinding["decision"] {
  requireComparing(pass);
  if (!flow.finding) throw new Error("An audit was submitted with no finding.");
  setStatus(pass, "submitted");
  flow.audit = flow.finding.decision;
  if (flow.finding.adjudicate) flow.state = "adjudication";
  return flow.finding.decision;
}

export function adjudicate(flow: Flow, leadId: string, team: Person[]): void {
  if (flow.state !== "adjudication")
    throw new Refusal("wrong-state", "This task is not waiting for adjudication.");
  if (!mayAdjudicate(flow, leadId, team)) {
    throw new Refusal("not-eligible", "You worked on this task, so another lead adjudicates it.");
  }
  flow.state = "approved";
  flow.finding = null;
  expose(flow, leadId);
}
