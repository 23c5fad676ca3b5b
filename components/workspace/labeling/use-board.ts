import { useMemo } from "react";
import { preloadRun } from "@/components/viewer/preload";
import { sheetOf } from "@/lib/client/sheet-of";
import { BLANK, sameMark } from "@/lib/client/work/marks";
import type { PassView } from "@/lib/contracts/passes";
import type { Marks } from "@/lib/domain/cells/cell";
import { type Board, boardOf } from "./board";
import { betterFor, betterModule } from "./lazy-better";
import { suggestionModule } from "./lazy-suggestion";

const openings = new WeakMap<PassView, Board>();

/** The board of a pass as the server sent it. */
function openingOf(pass: PassView): Board {
  const board =
    openings.get(pass) ?? boardOf(sheetOf(pass), pass.cells, pass.run !== null, pass.rework?.disputes);
  openings.set(pass, board);
  return board;
}

/** Does ahead of time what would otherwise stand between a submit and this pass. */
export function preparePass(pass: PassView): void {
  openingOf(pass);
  if (pass.run) preloadRun(pass.run);
  if (pass.suggestions) suggestionModule.load();
  if (betterFor(pass)) betterModule.load();
}

export function useBoard(pass: PassView, marks: Marks): Board {
  return useMemo(() => {
    const opening = openingOf(pass);
    const sameAs = (a: Marks, b: Marks): boolean =>
      Object.entries(a).every(([path, mark]) => sameMark(mark, b[path] ?? BLANK));
    if (sameAs(marks, opening.marks) && sameAs(opening.marks, marks)) return opening;
    return boardOf(opening.sheet, marks, opening.revealed, pass.rework?.disputes);
  }, [pass, marks]);
}
