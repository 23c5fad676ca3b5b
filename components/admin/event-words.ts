import { describeEvent } from "@/components/tasks/describe-event";
import type { ApiOutput } from "@/lib/client/api";
import { WORK_EVENTS } from "@/lib/domain/events/types";
import { count } from "@/lib/domain/wording";
import { queueName } from "./queue-names";

export type LogEvent = ApiOutput<"GET /events">["events"][number];

/** A type's name in the filter, and what its actor did, to `whom` if to anyone. */
type Words = [name: string, did: string | ((data: LogEvent["data"], whom: string) => string)];

const roles = ({ roles }: LogEvent["data"]): string =>
  new Intl.ListFormat("en-GB").format(Array.isArray(roles) ? roles : []);

const STANDINGS: Record<string, (whom: string) => string> = {
  active: (whom) => `cleared ${whom} for real work`,
  qualifying: (whom) => `sent ${whom} to qualify`,
  failed: (whom) => `marked the exam of ${whom} as failed`,
  paused: (whom) => `paused ${whom}`,
};

const GROUPS: Record<string, Record<string, Words>> = {
  Accounts: {
    "account.first-admin": ["First admin", "became the first admin"],
    "account.created": ["Account made by company sign-in", "got an account by company sign-in"],
    "account.connected": ["Company account connected", "connected their company account"],
    "account.address-changed": ["Address changed", "signed in with a new address"],
    "account.admin": [
      "Admin rights changed",
      ({ admin }, whom) => (admin ? `made ${whom} an admin` : `removed ${whom} as an admin`),
    ],
    "account.deactivated": ["Person deactivated", (_, whom) => `deactivated ${whom}`],
    "account.reset-link": ["Reset link made", (_, whom) => `made a password reset link for ${whom}`],
    "account.password-reset": ["Password reset", "set a new password with a reset link"],
    "account.password-changed": ["Password changed", "changed their password"],
    "token.created": ["Token made", ({ name }) => (name ? `made the token “${name}”` : "made a token")],
    "token.revoked": ["Token revoked", "revoked a token"],
  },
  Members: {
    "invite.created": ["Invitation made", (data) => `invited someone as ${roles(data)}`],
    "invite.accepted": ["Invitation accepted", (data) => `joined as ${roles(data)}`],
    "invite.revoked": ["Invitation withdrawn", "withdrew an invitation"],
    "member.roles": ["Roles changed", (data, whom) => `set the roles of ${whom} to ${roles(data)}`],
    "member.removed": ["Member removed", (_, whom) => `removed ${whom} from the project`],
    "member.standing": [
      "Paused or qualified",
      ({ standing }, whom) => STANDINGS[String(standing)]?.(whom) ?? `moved ${whom}`,
    ],
  },
  Projects: {
    "project.created": ["Project created", ({ name }) => `created the project “${name}”`],
    "project.updated": ["Settings changed", "changed the project's settings"],
    "project.deleted": ["Project deleted", ({ name, slug }) => `deleted the project “${name}” (${slug})`],
    "demo.ready": ["Demo made", "made a demo"],
    "guidelines.saved": ["Guidelines saved", ({ version }) => `saved version ${version} of the guidelines`],
    "rubric.published": ["Rubric published", ({ version }) => `published version ${version} of the rubric`],
    "training.updated": ["Training rules changed", "changed the rules of training"],
    "suggestions.set": [
      "Suggestions set",
      ({ name }) => (name ? `turned on suggestions from “${name}”` : "turned suggestions off"),
    ],
    "tasks.trusted": ["Trusted tasks changed", "changed which tasks are trusted"],
    "queue.ordered": ["Queue ordered", ({ to }) => `set the order of the queue to “${to}”`],
    "pilot.started": ["Pilot started", "started a pilot"],
    "pilot.moved": [
      "Pilot closed or ended",
      ({ stage }) => (stage === "ended" ? "ended the pilot" : "closed the pilot's labeling"),
    ],
    "pay.rates": ["Pay rates set", "set the rates of pay"],
    "pay.priced": ["Unpriced work priced", "priced work that had no rate"],
    "pay.closed": ["Pay period closed", ({ number }) => `closed pay period ${number}`],
  },
  Data: {
    imported: ["Import ended", ({ added }) => `imported ${count(Number(added), "run")}`],
    "import-cancelled": [
      "Import cancelled",
      ({ added }) => `cancelled an import after ${count(Number(added), "run")}`,
    ],
    "import-undone": ["Import undone", "undid an import"],
    "signal.uploaded": ["Predictions uploaded", ({ name }) => `uploaded predictions to the signal “${name}”`],
    "rollouts.uploaded": ["Rollouts uploaded", ({ name }) => `uploaded rollouts to the signal “${name}”`],
    "signal.deleted": ["Signal deleted", ({ name }) => `deleted the signal “${name}”`],
    "export.named": [
      "Export with names",
      ({ tasks }) => `exported ${count(Number(tasks), "task")} with real names`,
    ],
    "release-frozen": ["Release frozen", ({ name }) => `froze the release “${name}”`],
    "release-deleted": ["Release deleted", ({ name }) => `deleted the failed release “${name}”`],
  },
  Environments: {
    "environment.added": ["Environment added", ({ name }) => `added the environment “${name}”`],
    "environment.changed": ["Environment changed", ({ name }) => `changed the environment “${name}”`],
    "environment.removed": ["Environment removed", ({ name }) => `removed the environment “${name}”`],
    "environment.chosen": [
      "Environment chosen",
      ({ name }) => (name ? `chose the environment “${name}”` : "stopped using an environment"),
    ],
  },
  Judges: {
    "model.added": ["Model endpoint added", ({ name }) => `added the model endpoint “${name}”`],
    "model.changed": ["Model endpoint changed", ({ name }) => `changed the model endpoint “${name}”`],
    "model.removed": ["Model endpoint removed", ({ name }) => `removed the model endpoint “${name}”`],
    "judge.added": ["Judge added", ({ judge }) => `added the judge “${judge}”`],
    "judge.deleted": ["Judge deleted", ({ judge }) => `deleted the judge “${judge}”`],
    "judge.run": ["Judge run", ({ judge, version }) => `ran version ${version} of the judge “${judge}”`],
    "forks.started": ["Steps forked", ({ name }) => `forked steps into the signal “${name}”`],
    "judge-held-back": [
      "Held-back split scored",
      ({ judge, version }) => `ran version ${version} of the judge “${judge}” on the held-back split`,
    ],
  },
  Server: {
    "image-source-allowed": ["Image source allowed", ({ source }) => `allowed images from ${source}`],
    "image-source-removed": [
      "Image source removed",
      ({ source }) => `stopped allowing images from ${source}`,
    ],
    "backup.taken": ["Backup taken", "took a backup"],
    "backup.restored": ["Backup restored", "restored a backup"],
    "snapshot.restored": ["Snapshot restored", "went back to a snapshot"],
    "job.retried": ["Job retried", ({ job }) => `retried the job “${queueName(String(job))}”`],
  },
};

const WORDS: Record<string, Words> = Object.assign(
  { "audit-draw": ["", "drew tasks for audit"] },
  ...Object.values(GROUPS),
);

/** The choices of the filter by type: each group's name, with its types and their names. */
export const TYPE_GROUPS: [string, [string, string][]][] = [
  ...Object.entries(GROUPS).map(([group, types]): [string, [string, string][]] => [
    group,
    Object.entries(types).map(([type, [name]]) => [type, name]),
  ]),
  ["Work on tasks", Object.entries(WORK_EVENTS)],
];

export function sentenceOf(event: LogEvent): string {
  const { type, actor, subject, data } = event;
  const did = WORDS[type]?.[1];
  if (!did) return describeEvent(event, subject ? [{ person: subject }] : []).text;
  return `${actor?.name ?? "Goldstep"} ${typeof did === "string" ? did : did(data, subject?.name ?? "someone")}`;
}
