import { isDeepStrictEqual } from "node:util";
import type { Edit } from "@/lib/contracts/passes";
import type { Mark } from "@/lib/domain/cells/cell";
import { scopeOf } from "@/lib/domain/cells/path";
import { accepts, expectation, questionAt, type Sheet } from "@/lib/domain/cells/sheet";
import { sameValue } from "@/lib/domain/cells/values";
import type { Actor } from "../auth/actor";
import { type Db, transaction } from "../db/client";
import type { Input, Output } from "../http/handler";
import { conflict, invalidCells } from "../http/problem";
import { checkNotes } from "../review/note-limit";
import { loadRework } from "../review/rows";
import { readStoredMarks, type StoredMark, writeMarks } from "./marks";
import { activate, lockOwnPass, type OwnPass } from "./own-pass";
import { spanOf } from "@/lib/domain/workflow/active-time";

type Route = "PATCH /passes/{id}";

function whyUnfit(sheet: Sheet, { path, value, evidence }: Edit): string | null {
  const field = questionAt(sheet, path)?.field;
  if (!field) return "This task has no such cell.";
  if (value !== undefined && value !== null && !accepts(sheet, field, value))
    return `It takes ${expectation(sheet, field)}.`;
  return evidence?.some(({ step }) => step >= sheet.reasoned.length)
    ? "Its evidence names a step that the run lacks."
    : null;
}

function merge(mark: Mark, edit: Edit): Mark {
  const value = edit.value === undefined ? mark.value : edit.value;
  const note = edit.note === undefined ? mark.note : edit.note;
  const evidence = edit.evidence === undefined ? mark.evidence : edit.evidence;
  const bulk = value !== null && (edit.value === undefined ? mark.bulk : edit.bulk);
  return { value, ...(note && { note }), ...(evidence?.length && { evidence }), ...(bulk && { bulk }) };
}

/** The goal is judged before the steps are seen, and only rework can reopen one of its answers. */
async function checkOrder(
  tx: Db,
  { task, pass }: OwnPass,
  edits: Edit[],
  marks: Map<string, StoredMark>,
): Promise<void> {
  if (!task.revealed.includes(pass.id)) {
    if (edits.every(({ path }) => scopeOf(path) === "goal")) return;
    throw conflict("Judge the goal and reveal the steps first.", "not-revealed");
  }
  const changes = edits.filter(
    ({ path, value }) =>
      scopeOf(path) === "goal" && value !== undefined && !sameValue(value, marks.get(path)?.content.value),
  );
  if (changes.length === 0) return;
  const disputes = (await loadRework(tx, task, pass))?.disputes ?? [];
  const locked = changes.find(({ path }) => !disputes.some((row) => row.path === path));
  if (locked) throw conflict(`${locked.path} was locked when the steps were revealed.`, "goal-locked");
}

export async function editPass(actor: Actor, { id, edits }: Input<Route>): Promise<Output<Route>> {
  checkNotes(edits.flatMap(({ note, value }) => [note, value]));
  return transaction(async (tx) => {
    const own = await lockOwnPass(tx, actor, id);
    const applied = await tx.$queryRaw<{ id: string }[]>`
      SELECT id FROM "AppliedEdit" WHERE "passId" = ${id} AND id = ANY(${edits.map((edit) => edit.id)})`;
    const seen = new Set(applied.map((edit) => edit.id));
    const fresh = edits.filter((edit) => !seen.has(edit.id) && seen.add(edit.id));
    // A retry succeeds even if the pass has been submitted since.
    if (fresh.length > 0 || edits.length === 0)
      await activate(tx, actor, own, spanOf(fresh.flatMap(({ at }) => at ?? [])));

    const unfit = fresh.flatMap((edit) => {
      const message = whyUnfit(own.task.sheet, edit);
      return message ? [{ path: edit.path, message }] : [];
    });
    if (unfit.length > 0) throw invalidCells("Nothing was saved.", unfit);

    const stored = await readStoredMarks(
      tx,
      id,
      edits.map(({ path }) => path),
    );
    const marks = new Map(stored.map((mark) => [mark.path, mark]));
    await checkOrder(tx, own, fresh, marks);

    const conflicts: Output<Route>["conflicts"] = [];
    const done: Edit[] = [];
    for (const edit of fresh) {
      const { path, base } = edit;
      const { content, version, editId } = marks.get(path) ?? {
        content: { value: null },
        version: 0,
        editId: null,
      };
      const merged = merge(content, edit);
      if (base !== undefined && base !== version && base !== editId && !isDeepStrictEqual(merged, content)) {
        conflicts.push({ id: edit.id, path, current: { ...content, version } });
      } else {
        marks.set(path, { path, content: merged, version: version + 1, editId: edit.id });
        done.push(edit);
      }
    }

    if (done.length > 0) {
      const changed = new Set(done.map(({ path }) => path));
      await writeMarks(
        tx,
        id,
        [...marks.values()].filter(({ path }) => changed.has(path)),
      );
      await tx.$executeRaw`INSERT INTO "AppliedEdit" ("passId", id) SELECT ${id}, unnest(${done.map((edit) => edit.id)}::text[])`;
    }
    return {
      versions: Object.fromEntries([...marks.values()].map(({ path, version }) => [path, version])),
      conflicts,
    };
  });
}
