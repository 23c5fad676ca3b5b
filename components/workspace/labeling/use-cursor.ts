import { useLayoutEffect } from "react";
import { stepsTargeting } from "@/lib/domain/cells/sheet";
import { useStateFor } from "@/lib/client/use-state-for";
import { type Board, firstPath, pageAt } from "./board";
import { advance, type Cursor, type Seen, start } from "./cursor";

export interface Place extends Cursor {
  /** Where to go depends on the edit just made, so it is settled in the render that shows the edit. */
  then?: "next" | "skip";
  /** A step looked at while a note stays open on another cell. */
  peek?: number;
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
  if (subject.scope === "subgoal")
    return stepsTargeting(board.sheet, board.cells, subject.subgoal).at(-1) ?? last;
  return subject.scope === "run" ? last : 0;
}

export function useCursor(
  sitting: string,
  board: Board,
  resubmitting: boolean,
): { place: Place; go(place: Place): void; seen: Progress; step: number } {
  const [seen] = useStateFor(sitting, () => seenAtFirst(board, resubmitting));
  const [held, go] = useStateFor<Place>(sitting, () => start(board, seen));

  let place = held;
  const page = pageAt(board, held.path);
  if (held.then) place = advance(board, seen, held.path, held.then === "skip");
  else if (held.path !== firstPath(page) && !page.questions.some(({ path }) => path === held.path))
    place = { path: firstPath(page) };
  if (place !== held) go(place);

  useLayoutEffect(() => {
    for (const { path } of page.questions)
      if (board.cells[path]?.origin === "inherited") seen.paths.add(path);
  });
  return { place, go, seen, step: place.peek ?? stepFor(board, place.path) };
}
