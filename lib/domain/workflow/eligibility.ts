import type { PassRole } from "../project/roles";
import { type Flow, isActive, type Person, standingPass } from "./flow";

/** The role that the task is waiting for, if it is in a queue. */
export function wantedRole({ state, audit }: Pick<Flow, "state" | "audit">): PassRole | null {
  if (state === "queued") return "annotator";
  if (state === "awaiting_review") return "reviewer";
  return state === "approved" && audit === "waiting" ? "auditor" : null;
}

/** Why this person may never take this role on the task, or null if they may. */
export function whyIneligible(flow: Flow, person: Person, role: PassRole): string | null {
  if (!person.roles.includes(role))
    return `This person is not ${role === "reviewer" ? "a" : "an"} ${role} here.`;
  if (!isActive(person)) return "This person is paused, or has not qualified.";
  // Even with a reservation that lapsed, which otherwise counts for nothing.
  if (
    role !== "annotator" &&
    flow.passes.some(({ id, userId }) => userId === person.id && flow.suggested?.includes(id))
  )
    return "Someone who was sent a task's suggestions cannot check it blind.";
  const own = flow.passes.find((pass) => pass.userId === person.id && pass.status !== "lapsed");
  if (own && own.role !== role) return "A person has only one role on a task.";
  if (own?.status === "submitted" && role === "annotator") return "A person labels a task only once.";
  // Taking up one's own submitted annotation again is rework, not a second blind pass.
  if (own && own.submissions > 0) return role === "annotator" ? null : "A person checks a task only once.";
  return flow.exposed.includes(person.id)
    ? "Someone who has seen a task's labels cannot label it blind."
    : null;
}

export function workedOn(flow: Flow, userId: string): boolean {
  return flow.passes.some((pass) => pass.userId === userId && pass.submissions > 0);
}

/** A lead rules on their own work only where every lead of the project worked on the task. */
export function mayAdjudicate(flow: Flow, userId: string, team: Person[]): boolean {
  return (
    !workedOn(flow, userId) || !team.some(({ id, roles }) => roles.includes("lead") && !workedOn(flow, id))
  );
}

/** Whether seeing the labels would cost this person a blind pass that they could still be given. */
export function couldStillLabel(flow: Flow, person: Person): boolean {
  const needed = (role: PassRole): boolean =>
    !standingPass(flow, role) ||
    (role === "annotator" && ["queued", "annotating"].includes(flow.resumeState ?? flow.state));
  if (flow.exposed.includes(person.id) || workedOn(flow, person.id)) return false;
  return (["annotator", "reviewer", "auditor"] as const).some(
    (role) => needed(role) && !whyIneligible(flow, person, role),
  );
}
