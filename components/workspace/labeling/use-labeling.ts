import type { Change, OpenPass, WorkActions } from "@/lib/client/work/types";
import type { Evidence, Value } from "@/lib/domain/cells/cell";
import { independentPath, labelPath } from "@/lib/domain/cells/path";
import type { Question } from "@/lib/domain/cells/sheet";
import { sameValue } from "@/lib/domain/cells/values";
import { useStateFor } from "@/lib/client/use-state-for";
import { type Board, isLocked, type Page, pageAt } from "./board";
import { labelRange, restCorrect, routineStep, takeReviewers } from "./changes";
import { countUnseenProposals, landOn, obstacle, owesNote, type Seen } from "./cursor";
import { useBoard } from "./use-board";
import { type Place, useCursor } from "./use-cursor";

const MAX_EVIDENCE = 20;

/** Where the person is and all that they can do there. Keys and buttons share it. */
export interface Labeling {
  /** Changes with the pass, its reveal and each round of rework: whatever is kept for one sitting starts again. */
  sitting: string;
  board: Board;
  seen: Seen;
  /** How many inherited labels have yet to be on screen. */
  unseen: number;
  place: Place;
  page: Page;
  question: Question | undefined;
  /** The step in view. */
  step: number;
  /** Moving through the steps leaves the cursor on its question. */
  roams: boolean;
  rangeFrom: number | undefined;
  mayEdit(path: string): boolean;
  go(place: Place): void;
  goToStep(step: number): void;
  answer(path: string, value: Value): void;
  edit: WorkActions["edit"];
  accept(completing: boolean): void;
  toggleIndependent(): void;
  toggleRange(): void;
  carryToEnd(): void;
  restCorrect(): void;
  takeSide(side: "annotator" | "reviewer"): void;
  attach(evidence: Evidence): void;
  replay(way: "undo" | "redo"): void;
  /** False, having gone to what is missing, if the pass cannot be handed in. */
  check(): boolean;
}

export function useLabeling({ pass, marks, editable }: OpenPass, work: WorkActions): Labeling {
  const board = useBoard(pass, marks);
  const sitting = `${pass.id} ${pass.submissions} ${pass.run === null}`;
  const { place, go, seen, step, roams } = useCursor(sitting, board, pass.submissions > 0);
  const [rangeFrom, setRangeFrom] = useStateFor<number | undefined>(sitting, () => undefined);
  const { path } = place;
  const page = pageAt(board, path);
  const question = page.questions.find((each) => each.path === path);

  function commit(changes: Change[], from: string, then: Place["then"]): void {
    if (changes.length > 0) work.edit(changes);
    if (board.disputes.has(from)) seen.paths.add(from);
    go({ path: from, then });
  }

  return {
    sitting,
    board,
    seen,
    unseen: countUnseenProposals(board, seen, page),
    place,
    page,
    question,
    step,
    roams,
    rangeFrom,
    go,
    edit: work.edit,
    mayEdit: (target) => editable && !isLocked(board, target),
    goToStep(to) {
      if (roams) return go({ path, note: place.note, peek: to });
      go(place.note ? { ...place, peek: to } : landOn(board, seen, pageAt(board, labelPath(to))));
    },
    answer(target, value) {
      if (rangeFrom === undefined || target !== labelPath(step))
        return commit([{ path: target, value }], target, "next");
      setRangeFrom(undefined);
      const end = value === -1 ? Math.min(rangeFrom, step) : Math.max(rangeFrom, step);
      commit(labelRange(rangeFrom, step, value), labelPath(end), "skip");
    },
    accept: (completing) => commit(routineStep(board, step, completing), path, "next"),
    toggleIndependent() {
      const flag = independentPath(step);
      work.edit([{ path: flag, value: marks[flag]?.value === true ? null : true }]);
    },
    toggleRange: () => setRangeFrom(rangeFrom === undefined ? step : undefined),
    carryToEnd() {
      const { label, root, open } = board.labels[step] ?? {};
      const carried = (label === -1 ? root : open) ?? null;
      seen.roots.add(carried ?? step);
      commit(carried === null ? [{ path: labelPath(step), value: -1 }] : [], labelPath(step), "skip");
    },
    restCorrect: () => commit(restCorrect(board, step), path, "skip"),
    takeSide(side) {
      if (side === "reviewer") return commit(question ? takeReviewers(board, question) : [], path, "skip");
      const mine = board.disputes.get(path)?.annotator;
      const changed = mine && !sameValue(mine.value, board.cells[path]?.value);
      commit(
        changed
          ? [{ path, value: mine.value, note: mine.note ?? null, evidence: mine.evidence ?? null }]
          : [],
        path,
        "skip",
      );
    },
    attach(evidence) {
      const others =
        marks[path]?.evidence?.filter((item) => JSON.stringify(item) !== JSON.stringify(evidence)) ?? [];
      if (others.length < MAX_EVIDENCE) work.edit([{ path, evidence: [...others, evidence] }]);
    },
    replay(way) {
      const [touched] = work[way]() ?? [];
      if (touched) go({ path: touched });
    },
    check() {
      const stop = obstacle(board, seen);
      if (stop) go({ path: stop, note: owesNote(board, stop), refused: true });
      return !stop;
    },
  };
}
