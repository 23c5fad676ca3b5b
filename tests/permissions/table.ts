// Who may use each route and page. Written from the product's rules, and imports nothing from the code.
//
//   anyone      needs no sign-in
//   signed-in   any account
//   admin       an instance admin
//   member      anyone in the project; an admin counts as a lead of every project
//   annotator   a member with that role
//   lead        a lead of the project
//   owner       whoever the pass or token belongs to
//   viewer      someone whose own pass has revealed the task's steps, or a lead who is not judging its goal
//   lead-viewer a lead who is not judging the task's goal
//   seeing-lead a lead who holds no open blind pass on the task
//   gold-lead   a lead who holds no open blind pass on a task that is gold

import { gather } from "./areas";

export const routeTable = {
  ...gather((area) => area.routes),

  "GET /health": "anyone",
  "GET /openapi.json": "anyone",
  "GET /trajectory.schema.json": "anyone",
  "GET /setup": "anyone",
  "GET /setup/{code}": "anyone",
  "POST /setup/{code}": "anyone",
  "GET /resets/{code}": "anyone",
  "POST /resets/{code}": "anyone",
  "GET /invites/{code}": "anyone",
  "POST /invites/{code}/accept": "anyone",
  "POST /tokens": "anyone",

  "GET /me": "signed-in",
  "PATCH /me": "signed-in",
  "POST /me/password": "signed-in",
  "GET /tokens": "signed-in",
  "DELETE /tokens/{id}": "owner",
  "GET /projects": "signed-in",

  "GET /users": "admin",
  "PATCH /users/{id}": "admin",
  "POST /users/{id}/reset": "admin",
  "POST /projects": "admin",
  "POST /demo": "admin",
  "GET /image-sources": "admin",
  "POST /image-sources": "admin",
  "DELETE /image-sources": "admin",

  "GET /projects/{slug}": "member",
  "GET /projects/{slug}/progress": "member",
  "GET /projects/{slug}/queues": "member",
  "POST /projects/{slug}/claims": "annotator",
  "PATCH /projects/{slug}": "lead",
  "GET /projects/{slug}/members": "lead",
  "PUT /projects/{slug}/members/{userId}": "lead",
  "DELETE /projects/{slug}/members/{userId}": "lead",
  "GET /projects/{slug}/invites": "lead",
  "POST /projects/{slug}/invites": "lead",
  "DELETE /projects/{slug}/invites/{id}": "lead",
  "POST /projects/{slug}/imports": "lead",
  "GET /projects/{slug}/imports": "lead",
  "GET /imports/{id}": "lead",
  "GET /imports/{id}/notices": "lead",
  "GET /imports/{id}/preview": "lead",
  "GET /imports/{id}/images/{hash}": "lead",
  "POST /imports/{id}/preview": "lead",
  "POST /imports/{id}/commit": "lead",
  "POST /imports/{id}/discard": "lead",
  "POST /imports/{id}/cancel": "lead",
  "POST /imports/{id}/undo": "lead",
  "GET /projects/{slug}/goal-table": "lead",
  "POST /projects/{slug}/goal-table": "lead",
  "GET /projects/{slug}/signals": "lead",
  "POST /signals/{id}/adopt": "lead",
  "GET /projects/{slug}/tasks": "lead",
  "GET /projects/{slug}/tasks/suggestions": "lead",
  "POST /projects/{slug}/tasks/bulk": "lead",
  "POST /projects/{slug}/tasks/bulk/preview": "lead",
  "GET /projects/{slug}/inbox": "lead",
  "GET /projects/{slug}/agreement": "lead",
  "POST /projects/{slug}/audit-draws": "lead",
  "GET /projects/{slug}/export": "lead",
  "GET /projects/{slug}/export/summary": "lead",
  "GET /projects/{slug}/releases": "lead",
  "GET /projects/{slug}/releases/preview": "lead",
  "POST /projects/{slug}/releases": "gold-lead",
  "GET /releases/{id}": "gold-lead",
  "GET /releases/{id}/download": "gold-lead",
  "GET /releases/{id}/comparison": "gold-lead",
  "DELETE /releases/{id}": "lead",

  "GET /passes/{id}": "owner",
  "PATCH /passes/{id}": "owner",
  "PUT /passes/{id}/subgoals": "owner",
  "POST /passes/{id}/reveal": "owner",
  "POST /passes/{id}/submit": "owner",
  "POST /passes/{id}/skip": "owner",
  "POST /passes/{id}/flag": "owner",
  "GET /passes/{id}/comparison": "owner",
  "POST /passes/{id}/verdict": "owner",

  "GET /tasks/{id}": "member",
  "GET /tasks/{id}/run": "lead-viewer",
  "GET /tasks/{id}/steps/{index}": "viewer",
  "GET /tasks/{id}/search": "viewer",
  "GET /tasks/{id}/images/{hash}": "viewer",
  "GET /tasks/{id}/labels": "seeing-lead",
  "GET /tasks/{id}/adjudication": "seeing-lead",
  "POST /tasks/{id}/adjudication": "lead",
  "POST /tasks/{id}/release": "lead",
  "POST /tasks/{id}/reassign": "lead",
  "POST /tasks/{id}/escalate": "lead",
  "POST /tasks/{id}/reopen": "lead",
  "POST /tasks/{id}/archive": "lead",
  "PUT /tasks/{id}/goal": "lead",
};

export const pageTable = {
  ...gather((area) => area.pages),
  "/signin": "anyone",
  "/setup/[code]": "anyone",
  "/invite/[code]": "anyone",
  "/reset/[code]": "anyone",
  "/": "signed-in",
  "/account": "signed-in",
  "/admin": "admin",
  "/projects/new": "admin",
  "/projects/[slug]": "member",
  "/projects/[slug]/guidelines": "member",
  "/projects/[slug]/tasks": "lead",
  "/projects/[slug]/tasks/[id]": "seeing-lead",
  "/projects/[slug]/inbox": "lead",
  "/projects/[slug]/import": "lead",
  "/projects/[slug]/import/goals": "lead",
  "/projects/[slug]/import/labels": "lead",
  "/projects/[slug]/export": "lead",
  "/projects/[slug]/releases": "lead",
  "/projects/[slug]/releases/[release]": "gold-lead",
  "/projects/[slug]/releases/compare": "lead",
  "/projects/[slug]/members": "lead",
  "/projects/[slug]/settings": "lead",
  "/inspect/[id]": "lead-viewer",
  "/work/[slug]/[role]": "owner",
};

/** `who` is one of the story's people, `stage` one of its stages, and `owner` the name of whoever owns the thing asked for. */
export function isLetIn(audience, who, stage, owner) {
  const lead = who.admin || who.roles.includes("lead");
  const judgingGoal = stage.judgingGoal === who.name;
  return {
    anyone: true,
    "signed-in": who.name !== "anonymous",
    admin: who.admin === true,
    member: lead || who.roles.length > 0,
    annotator: who.roles.includes("annotator"),
    lead,
    owner: who.name === owner,
    viewer: !judgingGoal && (lead || stage.revealed.includes(who.name)),
    "lead-viewer": lead && !judgingGoal,
    "seeing-lead": lead && stage.blind !== who.name,
    "gold-lead": lead && !(stage.blind === who.name && stage.state === "approved"),
  }[audience];
}

/** Whose markers this person may be sent: a worker's, or "source" for the trajectory's metadata and imported labels. */
export function maySee(who, stage, author) {
  if (who.name === author) return true;
  if (stage.blind === who.name) return false;
  if (who.admin || who.roles.includes("lead")) return true;
  return stage.shown.some(([viewer, shownAuthor]) => viewer === who.name && shownAuthor === author);
}
