import { useMemo, useState } from "react";
import { followerPaths, nextAfter, type Side, type SideNames, SIDES } from "@/components/comparison/rows";
import { type Cursor, useCursor } from "@/components/comparison/use-cursor";
import { type Draft, useDraft } from "@/components/comparison/use-draft";
import { choicesOf } from "@/components/workspace/fields/choices";
import type { ApiOutput } from "@/lib/client/api";
import { type Shortcut, useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { Value } from "@/lib/domain/cells/cell";
import { questionAt, type Sheet } from "@/lib/domain/cells/sheet";
import { type Docket, docketOf, type Picks, rulingsOf } from "./docket";
import { allPlanned } from "./planned-precedents";
import { useApproval } from "./use-approval";

export type Case = ApiOutput<"GET /tasks/{id}/adjudication">;

export interface Rulings extends Docket {
  names: SideNames;
  cursor: Cursor;
  draft: Draft<Value>;
  /** The selected cell, where the lead may rule on it. */
  path: string | undefined;
  noting: boolean;
  /** The dialog of a precedent is open on the selected cell. */
  planning: boolean;
  sending: boolean;
  error: Error | null;
  setNoting(noting: boolean): void;
  setPlanning(planning: boolean): void;
  take(side: Side): void;
  /** Null withdraws the ruling. */
  rule(value: Value | null, moveOn: boolean): void;
  /** Goes to the next open cell or, with none, approves. */
  approve(): void;
}

const SIDE_KEYS = { annotator: "a", reviewer: "r" };

function namesOf(against: Case["against"]): SideNames {
  if (against === "reviewer") return { annotator: "Annotator", reviewer: "Reviewer" };
  if (against === "annotators") return { annotator: "First answer", reviewer: "Second answer" };
  return against ? { annotator: "Gold", reviewer: "Auditor" } : { annotator: "Standing answer" };
}

/** An adjudication in progress, and the keys that decide it. */
export function useRulings(
  taskId: string,
  leadId: string,
  sheet: Sheet,
  { rows, against, mayAdjudicate }: Case,
): Rulings {
  const draft = useDraft<Value>(`rulings.${leadId}.${taskId}`, rows);
  const docket = useMemo(
    () => docketOf(sheet, rows, draft.choices, !against),
    [sheet, rows, draft.choices, against],
  );
  const cursor = useCursor({ sheet, main: docket.main, folds: docket.folds, history: draft });
  const approval = useApproval(taskId, draft.forget);
  const [notingAt, setNotingAt] = useState<string>();
  const [planning, setPlanning] = useState(false);
  const names = namesOf(against);
  const { row } = cursor;
  const path =
    mayAdjudicate && row && (docket.cells[row.path] || docket.open.has(row.path)) ? row.path : undefined;
  if (notingAt && notingAt !== path) setNotingAt(undefined);
  const sending = approval.isPending || approval.isSuccess;

  const nextOpen = ({ main, open }: Docket): string | undefined =>
    nextAfter(
      main.map((each) => each.path),
      row?.path,
      (each) => open.has(each),
    );

  function decide(picks: Picks, moveOn: boolean): void {
    if (!path) return;
    draft.choose(path, picks);
    if (!moveOn) return;
    const next = nextOpen(docketOf(sheet, rows, picks, !against));
    if (next) cursor.select(next);
    else if (!against) cursor.advance();
  }

  function rule(value: Value | null, moveOn: boolean): void {
    if (!path) return;
    const picks = { ...draft.choices };
    if (value === null) delete picks[path];
    else picks[path] = value;
    decide(picks, moveOn);
  }

  const followers = path ? followerPaths(rows, path) : [];
  function take(side: Side, along: string[] = []): void {
    const taken = new Set([path, ...along]);
    const picks = rows.flatMap((each) =>
      taken.has(each.path) && each[side] ? [[each.path, each[side].value]] : [],
    );
    decide({ ...draft.choices, ...Object.fromEntries(picks) }, true);
  }

  function approve(): void {
    if (docket.open.size > 0) cursor.select(nextOpen(docket));
    else if (!sending) {
      const precedents = allPlanned(draft.texts, docket.cells);
      // A precedent's reasoning is also the reason for a ruling that has no note.
      const notes = { ...draft.texts };
      for (const { path: at, reasoning } of precedents) notes[at] = notes[at]?.trim() || reasoning;
      approval.mutate({ rulings: rulingsOf(docket.cells, draft.choices, notes), precedents });
    }
  }

  const group = "Decide";
  const field = path ? questionAt(sheet, path)?.field : undefined;
  const choices = field ? choicesOf(field, sheet.subgoals, sheet.agents) : [];
  useShortcuts([
    ...SIDES.flatMap((side): Shortcut[] => {
      const enabled = Boolean(path && row?.[side]);
      const label = `Take this side: ${names[side]}`;
      return [
        { id: `ruling.${side}`, keys: [SIDE_KEYS[side]], label, group, enabled, run: () => take(side) },
        {
          id: `ruling.${side}-all`,
          keys: [`shift+${SIDE_KEYS[side]}`],
          label: `${label}, also for what follows from this error`,
          group,
          enabled: enabled && followers.length > 0,
          run: () => take(side, followers),
        },
      ];
    }),
    ...choices.map(({ value, digit, label }) => ({
      id: `ruling.value-${value}`,
      keys: digit ? [digit] : [],
      label: `Rule: ${label}`,
      group,
      run: () => rule(value, true),
    })),
    {
      id: "ruling.type",
      keys: ["="],
      label: "Type an answer",
      group,
      enabled: Boolean(field) && choices.length === 0,
      run: () => document.querySelector<HTMLInputElement>("[data-path] [data-answer]")?.select(),
    },
    {
      id: "ruling.withdraw",
      keys: ["backspace"],
      label: "Withdraw the ruling",
      group,
      enabled: path !== undefined && path in draft.choices,
      run: () => rule(null, false),
    },
    {
      id: "ruling.note",
      keys: ["n"],
      label: "Add a note",
      group,
      enabled: path !== undefined,
      run: () => setNotingAt(path),
    },
    {
      id: "ruling.precedent",
      keys: ["shift+p"],
      label: "Make a precedent of this ruling",
      group,
      enabled: path !== undefined,
      run: () => setPlanning(true),
    },
    {
      id: "ruling.go",
      keys: ["enter"],
      label: "Next open answer, then approve",
      group,
      enabled: mayAdjudicate,
      run: approve,
    },
    {
      id: "ruling.approve",
      keys: ["mod+enter"],
      label: "Approve",
      group,
      enabled: mayAdjudicate,
      inFields: true,
      run: approve,
    },
  ]);

  return {
    ...docket,
    names,
    cursor,
    draft,
    path,
    noting: notingAt !== undefined,
    planning,
    setPlanning,
    sending,
    error: approval.error,
    setNoting: (noting) => setNotingAt(noting ? path : undefined),
    take,
    rule,
    approve,
  };
}
