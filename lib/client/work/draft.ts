import type { PassView } from "@/lib/contracts/passes";
import type { Mark, Marks } from "@/lib/domain/cells/cell";
import type { Account } from "./account";
import { type AckedMark, editsOf, newId, type PassRef, type QueuedEdit } from "./entries";
import { applyChange, BLANK, changeTo, sameMark } from "./marks";
import type { Change, SubgoalList } from "./types";

const UNDO_STEPS = 500;

interface Step {
  key?: string;
  before: Marks;
  after: Marks;
}

export function refOf({ id, role, project, goal }: PassView): PassRef {
  return { id, role, slug: project.slug, title: goal.text.slice(0, 120) };
}

/** One pass as its holder sees it: the server's cells under the unsent edits, with undo and redo. */
export class Draft {
  marks: Marks = {};
  /** Why the server takes no edits on this pass, or null. */
  lock: string | null = null;
  /** Its submission has landed, and the pass has not been read again yet. */
  closed = false;
  private pending = new Map<string, QueuedEdit>();
  private done: Step[] = [];
  private undone: Step[] = [];

  constructor(
    public pass: PassView,
    private readonly account: Pick<Account, "outbox" | "sender">,
  ) {
    this.rebase(pass);
  }

  get editable(): boolean {
    return this.lock === null && !this.closed && !this.account.outbox.isSubmitting(this.pass.id);
  }

  /** Takes a newer copy of the same pass. */
  rebase(pass: PassView): void {
    const { run, submissions } = this.pass;
    // Revealing and submitting lock cells, which an undo would then try to change.
    if (!run !== !pass.run || submissions !== pass.submissions) [this.done, this.undone] = [[], []];
    // A run never changes, and the viewer keeps its place as long as it has the same one.
    this.pass = run && pass.run && run !== pass.run ? { ...pass, run } : pass;
    const acked = this.account.outbox.ackedOf(pass.id).keys();
    this.sync([...Object.keys(this.marks), ...Object.keys(pass.cells), ...acked]);
  }

  /** Follows the outbox. `marks` and `pass` keep their identity unless what they show has changed. */
  sync(changedPaths: string[]): void {
    const entries = this.account.outbox.of(this.pass.id);
    const paths = new Set([...changedPaths, ...this.pending.keys()]);
    this.pending = new Map(editsOf(entries).map((edit) => [edit.path, edit]));
    for (const path of this.pending.keys()) paths.add(path);

    let marks = this.marks;
    for (const path of paths) {
      const mark = this.pending.get(path)?.mark ?? this.saved(path) ?? BLANK;
      if (sameMark(mark, marks[path] ?? BLANK)) continue;
      if (marks === this.marks) marks = { ...marks };
      if (sameMark(mark, BLANK)) delete marks[path];
      else marks[path] = applyChange(mark, {});
    }
    this.marks = marks;

    const { goal } = this.pass;
    const subgoals = entries.findLast((entry) => entry.kind === "subgoals")?.subgoals ?? goal.subgoals;
    if (subgoals !== goal.subgoals) this.pass = { ...this.pass, goal: { ...goal, subgoals } };
  }

  edit(changes: Change[], key?: string): void {
    const after: Marks = {};
    for (const change of changes)
      after[change.path] = applyChange(after[change.path] ?? this.markAt(change.path), change);
    const before = this.write(after, key);
    if (Object.keys(before).length === 0) return;

    const last = this.done.at(-1);
    if (key && last?.key === key && this.undone.length === 0) {
      last.before = { ...before, ...last.before };
      Object.assign(last.after, after);
    } else this.done = [...this.done.slice(1 - UNDO_STEPS), { key, before, after }];
    this.undone = [];
  }

  /** Enters marks that the server turned down, this time on top of what it has. */
  restore(marks: Marks): void {
    this.edit(Object.entries(marks).map(([path, mark]) => changeTo(path, mark)));
  }

  undo(): string[] | null {
    return this.travel(this.done, this.undone, "before");
  }

  redo(): string[] | null {
    return this.travel(this.undone, this.done, "after");
  }

  writeSubgoals(subgoals: SubgoalList): void {
    const { sender } = this.account;
    const key = `${this.pass.id} subgoals`;
    sender.enqueue(refOf(this.pass), { kind: "subgoals", subgoals }, key, sender.replaceable(key));
  }

  submit(): void {
    this.account.sender.enqueue(refOf(this.pass), { kind: "submit", submissions: this.pass.submissions });
  }

  private travel(from: Step[], to: Step[], side: "before" | "after"): string[] | null {
    const step = from.pop();
    if (!step) return null;
    to.push({ ...step, key: undefined });
    this.write(step[side]);
    return Object.keys(step[side]);
  }

  /** Queues the marks that differ from what is shown, and returns what they replaced. */
  private write(marks: Marks, coalesce?: string): Marks {
    const changed = Object.entries(marks).filter(([path, mark]) => !sameMark(mark, this.markAt(path)));
    const before = Object.fromEntries(changed.map(([path]) => [path, this.markAt(path)]));
    if (changed.length === 0) return before;

    const { sender } = this.account;
    const key = coalesce && `${this.pass.id} edits ${coalesce}`;
    const replaced = sender.replaceable(key);
    const edits = new Map(editsOf(replaced ? [replaced] : []).map((edit) => [edit.path, edit]));
    for (const [path, mark] of changed)
      edits.set(path, {
        id: newId(),
        path,
        mark,
        at: Date.now(),
        base: edits.get(path)?.base ?? this.baseOf(path),
      });
    sender.enqueue(refOf(this.pass), { kind: "edits", edits: [...edits.values()] }, key, replaced);
    return before;
  }

  private markAt(path: string): Mark {
    return this.marks[path] ?? BLANK;
  }

  private saved(path: string): AckedMark | undefined {
    const fetched = this.pass.cells[path];
    const acked = this.account.outbox.ackedOf(this.pass.id).get(path);
    return acked && acked.version > (fetched?.version ?? 0) ? acked : fetched;
  }

  /** Our own edit is named by its id: the version in the answer to a retry may be someone's later write. */
  private baseOf(path: string): QueuedEdit["base"] {
    const saved = this.saved(path);
    return this.pending.get(path)?.id ?? saved?.by ?? saved?.version ?? 0;
  }
}
