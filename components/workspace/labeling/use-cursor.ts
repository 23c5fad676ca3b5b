import { useLayoutEffect } from "react";
import { questionAt, stepsTargeting } from "@/lib/domain/cells/sheet";
import { fieldsOf } from "@/lib/domain/rubric/fields";
import { useStateFor } from "@/lib/client/use-state-for";
import { type Board, firstPath, pageAt } from "./board";
import { advance, type Cursor, type Seen, start } from "./cursor";

export interface Place extends Cursor {
  /** Where to go depends on the edit just made, so it is settled in the render that shows the edit. */
  then?: "next" | "skip";
  /** A step looked at while a note stays open on another cell. */
  peek?: number;
  /** An answer led here, to a question that is still open. */
  arrived?: boolean;
  /** The cell whose answer led here. */
  from?: string;
  /** A submit was turned away to here. */
  refused?: boolean;
}

interface Progress extends Seen {
  paths: Set<string>;
  roots: Set<number>;
}

/** A pass that was submitted before has had its inherited labels seen. */
function seenAtFirst({ labels }: Board, resubmitting: boolean): Progress {
  const roots = resubmitting ? labels.flatMap(({ root }) => root ?? []) : [];
  return { paths: new Set(), roots: new Set(roots) };
}

function stepFor(board: Board, path: string): number {
  const { subject } = pageAt(board, path);
  const last = Math.max(0, board.sheet.reasoned.length - 1);
  if (subject.scope === "step") return subject.step;
  const named = questionAt(board.sheet, path)?.field.type === "step" && board.cells[path]?.value;
  if (typeof named === "number") return named;
  if (subject.scope === "subgoal")
    return stepsTargeting(board.sheet, board.cells, subject.subgoal).at(-1) ?? last;
  return subject.scope === "run" ? last : 0;
}

export function useCursor(
  sitting: string,
  board: Board,
  resubmitting: boolean,
): { place: Place; go(place: Place): void; seen: Progress; step: number; roams: boolean } {
  const [seen] = useStateFor(sitting, () => seenAtFirst(board, resubmitting));
  const [held, go] = useStateFor<Place>(sitting, () => start(board, seen));

  let place = held;
  const page = pageAt(board, held.path);
  if (held.then) {
    const next = advance(board, seen, held.path, held.then === "skip");
    place = { ...next, from: held.path, arrived: next.path !== held.path && board.gaps.has(next.path) };
  } else if (held.path !== firstPath(page) && !page.questions.some(({ path }) => path === held.path))
    place = { path: firstPath(page) };
  if (place !== held) go(place);

  useLayoutEffect(() => {
    for (const { path } of page.questions)
      if (board.cells[path]?.origin === "inherited") seen.paths.add(path);
  });

  // With no question about each step, the person reads the run from its start while the questions stay put.
  const stepless = fieldsOf(board.sheet.rubric, "step").length === 0;
  const [read, setRead] = useStateFor(sitting, () => 0);
  if (stepless && place.peek !== undefined && place.peek !== read) setRead(place.peek);
  const field = questionAt(board.sheet, place.path)?.field;
  const roams = board.revealed && (stepless || (field?.type === "step" && field.scope !== "step"));
  return { place, go, seen, roams, step: place.peek ?? (stepless ? read : stepFor(board, place.path)) };
}
