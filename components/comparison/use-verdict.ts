import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { toast } from "sonner";
import { useStored } from "@/components/workspace/use-stored";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { VerdictInput, WorkActions } from "@/lib/client/work/types";
import type { BetterDecision, Comparison, PassView } from "@/lib/contracts/passes";
import type { Sheet } from "@/lib/domain/cells/sheet";
import { tally } from "@/lib/domain/review/gate";
import type { Row } from "@/lib/domain/review/schema";
import { type Better, betterOf } from "./better";
import { auditOutlook, practiceOutlook, DECISIONS, type Outlook, reviewOutlook } from "./gate-words";
import { type Fold, foldsOf, nextAfter } from "./rows";
import {
  concede,
  concededWith,
  concessionsOf,
  keep,
  type Stance,
  type Stances,
  withStances,
} from "./stances";
import { type Cursor, useCursor } from "./use-cursor";
import { type Draft, useDraft } from "./use-draft";

/** The text box that is open. The verdict's own note belongs to no row. */
export type Writing =
  | { kind: "reason"; path: string; alone: boolean }
  | { kind: "remark"; path: string }
  | { kind: "note"; path?: never };

export function textName({ kind, path }: Pick<Writing, "kind" | "path">): string {
  return path ? `${kind}.${path}` : kind;
}

export interface Verdict {
  /** The verdict has been given. */
  closed: boolean;
  differences: Row[];
  /** The differences, and then the better actions. */
  main: Row[];
  better: Better;
  folds: Fold[];
  cursor: Cursor;
  draft: Draft<Stance>;
  stances: Stances;
  outlook: Outlook;
  unseen: number;
  writing: Writing | undefined;
  lastReason: string | null;
  /** The labels that a concession of the selected row would take along. */
  followers: string[];
  sending: boolean;
  error: Error | null;
  write(writing: Writing | undefined): void;
  confirm(): void;
  keepOwn(): void;
  decideBetter(decision: BetterDecision["decision"]): void;
  send(): void;
}

/** A comparison in progress, and the keys that decide it. */
export function useVerdict(pass: PassView, comparison: Comparison, sheet: Sheet, work: WorkActions): Verdict {
  const { rows, mayConcede, onFailure } = comparison;
  const closed = pass.status !== "comparing";
  const practice = pass.exercise === "practice";
  const [differences, main, folds] = useMemo(() => {
    const differs = ({ status }: Row): boolean => status === "disagree" || (closed && status === "conceded");
    const isBetter = (row: Row): boolean => comparison.better?.some(({ path }) => path === row.path) ?? false;
    const differing = rows.filter(differs);
    return [
      differing,
      [...differing, ...rows.filter(isBetter)],
      foldsOf(rows.filter((row) => !differs(row) && !isBetter(row))),
    ];
  }, [rows, closed, comparison.better]);
  const draft = useDraft<Stance>(`verdict.${pass.id}`, rows);
  const cursor = useCursor({ sheet, main, folds, history: draft });
  const better = betterOf(comparison.better, draft);
  const [lastReason, setLastReason] = useStored(`reason.${pass.project.slug}`);
  const [asked, write] = useState<Writing>();
  const sending = useMutation({
    mutationFn: (input: VerdictInput) => work.sendVerdict(input),
    networkMode: "always",
    onSuccess(decision) {
      draft.forget();
      if (!practice) toast(DECISIONS[decision], { description: pass.trajectoryId, duration: 2000 });
    },
  });

  const path = !closed && !practice && cursor.row?.status === "disagree" ? cursor.row.path : undefined;
  const betterPath = better.paths.find((each) => each === cursor.row?.path);
  const noted = path ?? betterPath;
  if (asked?.path && asked.path !== noted) write(undefined);
  const followers = path ? concededWith(draft.choices, rows, path) : [];
  const textOf = (writing: Pick<Writing, "kind" | "path">): string =>
    draft.texts[textName(writing)]?.trim() ?? "";

  // A reason counts as soon as it is typed, so that the button always names what sending would do.
  const reason = asked?.kind === "reason" ? textOf(asked) : "";
  const chosen =
    asked?.kind === "reason" && reason
      ? concede(draft.choices, asked.path, reason, asked.alone ? [] : followers)
      : draft.choices;
  const stances = closed
    ? {}
    : Object.fromEntries(
        Object.entries(chosen).filter(
          ([at, { side }]) => !better.paths.includes(at) && (mayConcede || side === "reviewer"),
        ),
      );
  const counts = tally(withStances(rows, stances));
  const { gatePercent, auditPercent } = pass.project.settings;
  const paths = main.map((row) => row.path);
  // A look does not settle a better action, or Enter would pass it by.
  const isUnseen = (each: string): boolean =>
    better.paths.includes(each)
      ? !better.decisionOn(each)
      : !closed && !stances[each] && !cursor.seen.has(each);
  const unseen = paths.filter(isUnseen).length;

  function decide(at: string, next: Stances): void {
    draft.choose(at, next);
    write(undefined);
    cursor.select(nextAfter(paths, at, (each) => !next[each] && !better.decisionOn(each)));
  }

  function confirm(): void {
    if (asked?.kind !== "reason") return write(undefined);
    if (!reason) return;
    setLastReason(reason);
    decide(asked.path, chosen);
  }

  function keepOwn(): void {
    if (path) decide(path, keep(draft.choices, path));
  }

  function decideBetter(decision: BetterDecision["decision"]): void {
    if (betterPath) decide(betterPath, better.choose(betterPath, decision));
  }

  function send(): void {
    if (closed) return void work.next();
    if (sending.isPending || sending.isSuccess) return;
    const notes = differences
      .map((row) => row.path)
      .filter((each) => stances[each]?.side !== "annotator")
      .map((each) => ({ path: each, note: textOf({ kind: "remark", path: each }) }))
      .filter(({ note }) => note);
    sending.mutate({
      conceded: concessionsOf(stances),
      notes,
      better: better.decisions,
      note: textOf({ kind: "note" }) || undefined,
    });
  }

  const group = "Decide";
  const concedes = mayConcede && path !== undefined;
  const askReason = (alone: boolean): void => write(path ? { kind: "reason", path, alone } : undefined);
  useShortcuts([
    {
      id: "verdict.concede",
      keys: ["a"],
      label: "Concede to the annotator",
      group,
      enabled: concedes,
      run: () => askReason(false),
    },
    {
      id: "verdict.alone",
      keys: ["alt+a"],
      label: "Concede without what follows from it",
      group,
      enabled: concedes && followers.length > 0,
      run: () => askReason(true),
    },
    {
      id: "verdict.keep",
      keys: ["r"],
      label: "Keep mine",
      group,
      enabled: path !== undefined,
      run: keepOwn,
    },
    {
      id: "verdict.accept",
      keys: ["a"],
      label: "Accept the better action",
      group,
      enabled: betterPath !== undefined,
      run: () => decideBetter("accepted"),
    },
    {
      id: "verdict.reject",
      keys: ["r"],
      label: "Reject the better action",
      group,
      enabled: betterPath !== undefined,
      run: () => decideBetter("rejected"),
    },
    {
      id: "verdict.remark",
      keys: ["n"],
      label: "Add a remark",
      group,
      enabled: noted !== undefined && stances[noted]?.side !== "annotator",
      run: () => write(noted ? { kind: "remark", path: noted } : undefined),
    },
    {
      id: "verdict.note",
      keys: ["shift+n"],
      label: "Add a note on the whole task",
      group,
      enabled: !closed && !practice,
      run: () => write({ kind: "note" }),
    },
    {
      id: "verdict.go",
      keys: ["enter"],
      label: closed
        ? "Next task"
        : `Next unseen difference, then ${practice ? "the next task" : "send the verdict"}`,
      group,
      run: () => (unseen > 0 ? cursor.select(nextAfter(paths, cursor.row?.path, isUnseen)) : send()),
    },
    {
      id: "verdict.send",
      keys: ["mod+enter"],
      label: practice ? "Next task now" : "Send the verdict now",
      group,
      enabled: !closed,
      inFields: true,
      run: send,
    },
  ]);

  return {
    closed,
    differences,
    main,
    better,
    folds,
    cursor,
    draft,
    stances,
    outlook: practice
      ? practiceOutlook(counts)
      : pass.role === "auditor"
        ? auditOutlook(counts, auditPercent)
        : reviewOutlook(counts, gatePercent, onFailure),
    unseen,
    writing: asked,
    lastReason,
    followers,
    sending: sending.isPending || sending.isSuccess,
    error: sending.error,
    write,
    confirm,
    keepOwn,
    decideBetter,
    send,
  };
}
