import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { PassView } from "@/lib/contracts/passes";
import { Draft } from "./draft";
import { editsOf } from "./entries";
import { failure } from "./failures";
import { Outbox } from "./outbox";
import { type Batch, edited, refused } from "./outcomes";
import { saveStateOf } from "./save-state";
import { Sender } from "./sender";
import type { Account } from "./account";

// The clock stands still, so nothing is sent: each test gives the server's answer itself.
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const LABEL = "steps.0.label";

function open(cells: PassView["cells"] = {}) {
  const outbox = new Outbox({ user: "u", readOutbox: async () => [[], [], []], writeDelta: async () => {} });
  const account = { outbox, sender: new Sender("u", outbox) } as Account;
  const pass = {
    id: "p",
    role: "annotator",
    submissions: 0,
    cells,
    project: { slug: "s" },
    goal: { text: "g", subgoals: [] },
  };
  const draft = new Draft(pass as unknown as PassView, account);
  outbox.subscribe(({ acked = {} }) => draft.sync(Object.keys(acked)));
  const batch = () => outbox.entries.filter(({ kind }) => kind === "edits") as Batch;
  return { draft, outbox, batch, state: () => saveStateOf(account, "p").state };
}

test("an edit builds on the cell's version, and the next one on that edit", () => {
  const { draft, outbox } = open({ [LABEL]: { value: 1, note: "kept", version: 4 } });
  draft.edit([{ path: LABEL, value: 0 }]);
  draft.edit([{ path: LABEL, value: -1 }]);
  const [first, second] = editsOf(outbox.entries);
  expect([first?.base, second?.base]).toEqual([4, first?.id]);
  expect(draft.marks).toEqual({ [LABEL]: { value: -1, note: "kept" } });
});

test("a draft keeps the very pass it was given, and its run through a newer copy", () => {
  const outbox = new Outbox({ user: "u", readOutbox: async () => [[], [], []], writeDelta: async () => {} });
  const pass = { ...open().draft.pass, run: { steps: [] } } as unknown as PassView;
  const draft = new Draft(pass, { outbox, sender: new Sender("u", outbox) });
  expect(draft.pass).toBe(pass);
  draft.rebase(structuredClone(pass));
  expect(draft.pass.run).toBe(pass.run);
});

test("typing a note is one queued edit and one undo step", () => {
  const { draft, outbox } = open({ [LABEL]: { value: -1, version: 1 } });
  for (const note of ["w", "wr", "wrong"]) draft.edit([{ path: LABEL, note }], "note");
  expect(editsOf(outbox.entries)).toMatchObject([{ base: 1, mark: { value: -1, note: "wrong" } }]);
  expect(draft.undo()).toEqual([LABEL]);
  expect(draft.marks).toEqual({ [LABEL]: { value: -1 } });
  expect(draft.undo()).toBeNull();
});

test("an acknowledgement turns the status to saved and leaves the marks as they are", () => {
  const { draft, outbox, batch, state } = open();
  draft.edit([{ path: LABEL, value: 1 }]);
  const { marks } = draft;
  expect(state()).toBe("saving");
  void outbox.apply(edited(outbox, batch(), { versions: { [LABEL]: 1 }, conflicts: [] }));
  expect(state()).toBe("saved");
  expect(draft.marks).toBe(marks);
});

test("a stale edit is kept, and withdraws the submission behind it", () => {
  const { draft, outbox, batch, state } = open();
  draft.edit([{ path: LABEL, value: 1 }]);
  draft.submit();
  const conflicts = [{ id: editsOf(batch())[0]!.id, path: LABEL, current: { value: 0, version: 1 } }];
  void outbox.apply(edited(outbox, batch(), { versions: { [LABEL]: 1 }, conflicts }));
  expect(outbox.entries).toEqual([]);
  expect(outbox.notices.get()).toMatchObject([
    { kind: "stale", marks: { [LABEL]: { value: 1 } } },
    { kind: "refused" },
  ]);
  expect([draft.marks, draft.editable, state()]).toEqual([{ [LABEL]: { value: 0 } }, true, "failed"]);
});

test("edits that a lost lease turns down gather in one notice", () => {
  const { draft, outbox, batch } = open();
  for (const path of [LABEL, "run.result"]) {
    draft.edit([{ path, value: 1 }]);
    void outbox.apply(refused(outbox, batch(), failure(409, "lease-lost", "Taken back.")));
  }
  expect(outbox.notices.get()).toMatchObject([
    { kind: "lost", marks: { [LABEL]: { value: 1 }, "run.result": { value: 1 } } },
  ]);
});

test("undoing everything restores the start, redoing restores the end, and the queue agrees", () => {
  const change = fc.record(
    {
      path: fc.constantFrom(LABEL, "steps.1.label", "run.result"),
      value: fc.constantFrom(1, 0, -1, null),
      note: fc.constantFrom("a", "b", "", null),
      bulk: fc.boolean(),
    },
    { requiredKeys: ["path"] },
  );
  const call = fc.tuple(fc.array(change, { maxLength: 3 }), fc.constantFrom(undefined, "x", "y"));
  fc.assert(
    fc.property(fc.array(call), (calls) => {
      const { draft, outbox } = open({ [LABEL]: { value: 1, bulk: true, version: 2 } });
      const start = draft.marks;
      for (const [changes, key] of calls) draft.edit(changes, key);
      const end = draft.marks;
      while (draft.undo());
      expect(draft.marks).toEqual(start);
      while (draft.redo());
      expect(draft.marks).toEqual(end);

      const heads = new Map<string, string | number>([[LABEL, 2]]);
      for (const { id, path, base } of editsOf(outbox.entries)) {
        expect(base).toBe(heads.get(path) ?? 0);
        heads.set(path, id);
      }
    }),
    { seed: 1 },
  );
});
