import { isDeepStrictEqual } from "node:util";
import type { Edit } from "@/lib/contracts/passes";
import type { Mark } from "@/lib/domain/cells/cell";
import { scopeOf } from "@/lib/domain/cells/path";
import { questionAt } from "@/lib/domain/cells/sheet";
import { sameValue } from "@/lib/domain/cells/values";
import { whyNotValue } from "../better/given";
import type { Db } from "../db/client";
import type { Output } from "../http/handler";
import { conflict, invalidCells } from "../http/problem";
import { verifyProbes } from "../probes/verify-evidence";
import { loadRework } from "../review/rows";
import type { StoredMark } from "./marks";
import type { OwnPass } from "./own-pass";

export type Saved = Output<"PATCH /passes/{id}">;

export interface Plan {
  changed: StoredMark[];
  /** The edits that made those changes. */
  editIds: string[];
  answer: Saved;
}

async function whyUnfit(
  tx: Db,
  { task, pass }: OwnPass,
  { path, value, evidence }: Edit,
): Promise<string | null> {
  const { sheet } = task;
  const question = questionAt(sheet, path);
  if (!question) return "This task has no such cell.";
  // Before the reveal it is refused anyway, and must not tell what the step did.
  if (question.field.type === "action" && !task.revealed.includes(pass.id)) return null;
  const wrong = value !== undefined && value !== null && (await whyNotValue(tx, task, question, value));
  if (wrong) return wrong;
  return evidence?.some(({ kind, step }) => kind !== "probe" && step >= sheet.reasoned.length)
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

/** What the edits make of the marks that they name. It writes nothing. */
export async function planEdits(tx: Db, own: OwnPass, edits: Edit[], stored: StoredMark[]): Promise<Plan> {
  const unfit: { path: string; message: string }[] = [];
  for (const edit of edits) {
    const message = await whyUnfit(tx, own, edit);
    if (message) unfit.push({ path: edit.path, message });
  }
  if (unfit.length > 0) throw invalidCells("Nothing was saved.", unfit);
  const marks = new Map(stored.map((mark) => [mark.path, mark]));
  await checkOrder(tx, own, edits, marks);
  await verifyProbes(tx, own, edits, marks);

  const conflicts: Saved["conflicts"] = [];
  const done: Edit[] = [];
  for (const edit of edits) {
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
  const changed = new Set(done.map(({ path }) => path));
  const versions = Object.fromEntries([...marks.values()].map(({ path, version }) => [path, version]));
  return {
    changed: [...marks.values()].filter(({ path }) => changed.has(path)),
    editIds: done.map(({ id }) => id),
    answer: { versions, conflicts },
  };
}
