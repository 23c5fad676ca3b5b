import { useMemo, useState } from "react";
import { clamp } from "@/components/viewer/geometry";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { Evidence } from "@/lib/domain/cells/cell";
import type { Sheet } from "@/lib/domain/cells/sheet";
import type { Row } from "@/lib/domain/review/schema";
import { evidenceOf, type Fold, ownStep, stepFor } from "./rows";
import type { Draft } from "./use-draft";

export interface Cursor {
  row: Row | undefined;
  step: number;
  /** Both sides' evidence for the selected row, or the one piece that was asked for. */
  evidence: Evidence[];
  seen: ReadonlySet<string>;
  opened: string[];
  select(path: string | undefined): void;
  /** Selects the row below, if there is one. */
  advance(): void;
  showStep(step: number): void;
  showEvidence(evidence: Evidence): void;
  toggle(fold: string): void;
}

interface Listing {
  sheet: Sheet;
  /** The rows that ask for attention. */
  main: Row[];
  folds: Fold[];
  history: Pick<Draft<unknown>, "undo" | "redo">;
}

/** The selected row and the step in view, with the keys that move them. */
export function useCursor({ sheet, main, folds, history }: Listing): Cursor {
  const all = useMemo(() => [...main, ...folds.flatMap(({ rows }) => rows)], [main, folds]);
  const [path, setPath] = useState(main[0]?.path);
  const [step, setStep] = useState(() => (path && stepFor(sheet, all, path)) || 0);
  const [piece, setPiece] = useState<Evidence>();
  const [seen, setSeen] = useState<ReadonlySet<string>>(new Set(path ? [path] : []));
  const [opened, setOpened] = useState<string[]>([]);

  const listed = [...main, ...folds.flatMap(({ title, rows }) => (opened.includes(title) ? rows : []))];
  const position = listed.findIndex((each) => each.path === path);
  const row = listed[position];
  const cited = useMemo(() => evidenceOf(row), [row]);
  const evidence = useMemo(() => (piece && cited.includes(piece) ? [piece] : cited), [piece, cited]);

  function select(next: string | undefined): void {
    if (next === undefined) return;
    setPath(next);
    setStep(stepFor(sheet, all, next) ?? step);
    setPiece(undefined);
    setSeen((old) => new Set(old).add(next));
  }

  /** Also opens the fold that hides the row. */
  function reveal(next: string | undefined): void {
    const fold = folds.find(({ rows }) => rows.some((each) => each.path === next));
    if (fold && !opened.includes(fold.title)) setOpened([...opened, fold.title]);
    select(next);
  }

  function showStep(next: number): void {
    if (!row || ownStep(row.path) !== next) select(listed.find((each) => ownStep(each.path) === next)?.path);
    setStep(next);
  }

  function showEvidence(next: Evidence | undefined): void {
    setPiece(next);
    if (next) setStep(next.step);
    else select(path);
  }

  const move = (by: number): void => select(listed[Math.max(position + by, 0)]?.path);
  const walk = (by: number): void => setStep(clamp(step + by, 0, Math.max(sheet.reasoned.length - 1, 0)));
  const group = "Move";
  useShortcuts([
    {
      id: "rows.next",
      keys: ["j", "down"],
      label: "Next difference or answer",
      group,
      repeat: true,
      run: () => move(1),
    },
    {
      id: "rows.previous",
      keys: ["k", "up"],
      label: "Previous difference or answer",
      group,
      repeat: true,
      run: () => move(-1),
    },
    {
      id: "rows.step-on",
      keys: ["right"],
      label: "Look at the next step",
      group,
      repeat: true,
      run: () => walk(1),
    },
    {
      id: "rows.step-back",
      keys: ["left"],
      label: "Look at the previous step",
      group,
      repeat: true,
      run: () => walk(-1),
    },
    {
      id: "rows.evidence",
      keys: ["e"],
      label: "Show each piece of evidence in turn",
      group,
      enabled: cited.length > 0,
      run: () => showEvidence(cited[piece ? cited.indexOf(piece) + 1 : 0]),
    },
    {
      id: "rows.folds",
      keys: ["s"],
      label: "Show or fold the other answers",
      group,
      enabled: folds.length > 0,
      run() {
        setOpened(opened.length > 0 ? [] : folds.map(({ title }) => title));
        if (opened.length > 0 && position >= main.length) select(main[0]?.path);
      },
    },
    {
      id: "rows.undo",
      keys: ["mod+z", "u"],
      label: "Undo",
      group: "Decide",
      run: () => reveal(history.undo()),
    },
    {
      id: "rows.redo",
      keys: ["mod+shift+z", "shift+u"],
      label: "Redo",
      group: "Decide",
      run: () => reveal(history.redo()),
    },
  ]);

  return {
    row,
    step,
    evidence,
    seen,
    opened,
    select,
    advance: () => move(1),
    showStep,
    showEvidence,
    toggle: (fold) =>
      setOpened(opened.includes(fold) ? opened.filter((each) => each !== fold) : [...opened, fold]),
  };
}
