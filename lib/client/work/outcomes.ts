import type { ApiError, ApiOutput } from "@/lib/client/api";
import type { Marks } from "@/lib/domain/cells/cell";
import { type AckedMark, type Delta, editsOf, type Entry, type WorkNotice } from "./entries";
import { sameMark } from "./marks";
import type { Outbox } from "./outbox";

/** What an answer from the server does to the outbox. A batch is entries of one pass. */

export type Batch = [Entry, ...Entry[]];

const idsOf = (entries: Entry[]): string[] => entries.map(({ id }) => id);

/** A submission behind work that was not saved would lock something the person never saw. */
function withNotice(outbox: Outbox, delta: Delta, notice: WorkNotice): Delta {
  const submissions = outbox.of(delta.passId).filter(({ kind }) => kind === "submit");
  const earlier = outbox.noticeOf(delta.passId, notice.kind);
  const notices: WorkNotice[] = [{ ...earlier, ...notice, marks: { ...earlier?.marks, ...notice.marks } }];
  if (submissions.length > 0 && notice.kind !== "lost") {
    notices.push({
      kind: "refused",
      pass: notice.pass,
      message: `Some edits were not saved. ${notice.message}`,
    });
  }
  return { ...delta, remove: [...(delta.remove ?? []), ...idsOf(submissions)], notices };
}

export function edited(
  outbox: Outbox,
  batch: Batch,
  { versions, conflicts }: ApiOutput<"PATCH /passes/{id}">,
): Delta {
  const [{ pass }] = batch;
  const theirs = new Map(conflicts.map(({ id, current }) => [id, current]));
  const acked: Record<string, AckedMark> = {};
  const stale: Marks = {};
  for (const { id, path, mark } of editsOf(batch)) {
    const current = theirs.get(id);
    acked[path] = current ?? { ...mark, version: versions[path] ?? 0, by: id };
    if (current && !sameMark(current, mark)) stale[path] = mark;
    else delete stale[path];
  }
  const delta = { passId: pass.id, remove: idsOf(batch), acked };
  if (Object.keys(stale).length === 0) return delta;
  const message = "They were changed in another tab or on another device first.";
  return withNotice(outbox, delta, { kind: "stale", pass, message, marks: stale });
}

export function accepted([{ id, kind, pass }]: Batch): Delta {
  const submitted = kind === "submit";
  return { passId: pass.id, remove: [id], submitted, outdated: submitted };
}

export function refused(outbox: Outbox, batch: Batch, { problem }: ApiError): Delta {
  const [first] = batch;
  const { pass } = first;
  const { detail: message, cells } = problem;
  const lost = problem.code === "lease-lost";
  const delta = { passId: pass.id, remove: idsOf(batch), outdated: true };
  if (first.kind === "submit") {
    if (!lost) return { ...delta, notices: [{ kind: "refused", pass, message, cells }] };
    return withNotice(outbox, delta, { kind: "lost", pass, message });
  }
  const marks = Object.fromEntries(editsOf(batch).map(({ path, mark }) => [path, mark]));
  const work = first.kind === "subgoals" ? { subgoals: first.subgoals } : { marks };
  return withNotice(outbox, delta, { kind: lost ? "lost" : "unsaved", pass, message, ...work });
}
