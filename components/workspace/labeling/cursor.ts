import { notePrompt } from "@/lib/domain/cells/gaps";
import { labelPath } from "@/lib/domain/cells/path";
import { questionAt } from "@/lib/domain/cells/sheet";
import { sameValue } from "@/lib/domain/cells/values";
import { type Board, firstPath, type Page, pageAt, pageIndex } from "./board";

export interface Cursor {
  path: string;
  /** The cell's note is open. */
  note?: boolean;
}

/** What the person has dealt with that leaves no mark. */
export interface Seen {
  /** Inherited labels that were on screen, and disputes on which a side was taken. */
  paths: ReadonlySet<string>;
  /** Root errors that were said to carry to the end. */
  roots: ReadonlySet<number>;
}

export function isUnseenProposal({ cells }: Board, seen: Seen, path: string): boolean {
  const cell = cells[path];
  return cell?.origin === "inherited" && !seen.paths.has(path) && !seen.roots.has(cell.root ?? -1);
}

/** How many inherited labels would still turn a submit away, apart from the one at the cursor. */
export function countUnseenProposals(board: Board, seen: Seen, { subject }: Page): number {
  const shown = subject.scope === "step" ? subject.step : undefined;
  return board.labels.filter(
    ({ origin }, step) =>
      origin === "inherited" && step !== shown && isUnseenProposal(board, seen, labelPath(step)),
  ).length;
}

export function isOpenDispute({ cells, disputes, gaps }: Board, seen: Seen, path: string): boolean {
  const dispute = disputes.get(path);
  if (!dispute || gaps.has(path)) return Boolean(dispute);
  const cell = cells[path];
  const follows = cell?.origin === "inherited" || cell?.origin === "carried";
  return !follows && !seen.paths.has(path) && sameValue(cell?.value, dispute.annotator?.value);
}

/** Every cell that still wants the person, in the order of answering. */
export function stopsOf(board: Board, seen: Seen, pages = board.pages): string[] {
  return pages
    .flatMap(({ questions }) => questions.map(({ path }) => path))
    .filter(
      (path) =>
        board.gaps.has(path) || isUnseenProposal(board, seen, path) || isOpenDispute(board, seen, path),
    );
}

export function landOn(board: Board, seen: Seen, page: Page): Cursor {
  return { path: stopsOf(board, seen, [page])[0] ?? firstPath(page) };
}

export function start(board: Board, seen: Seen): Cursor {
  const { pages, disputes } = board;
  const disputed = disputes.size > 0 && stopsOf(board, seen).find((path) => disputes.has(path));
  if (disputed) return { path: disputed };
  const page = pages.find((each) => stopsOf(board, seen, [each]).length > 0) ?? pages.at(-1);
  return page ? landOn(board, seen, page) : { path: "" };
}

/** The first stop after this cell, going round to the start. */
export function nextStop(board: Board, seen: Seen, from: string): string | undefined {
  const at = pageIndex(board, from);
  const page = pageAt(board, from);
  const below = page.questions.slice(page.questions.findIndex(({ path }) => path === from) + 1);
  for (const each of [
    { ...page, questions: below },
    ...board.pages.slice(at + 1),
    ...board.pages.slice(0, at + 1),
  ]) {
    const [stop] = stopsOf(board, seen, [each]);
    if (stop) return stop;
  }
  return undefined;
}

/** Whether the answer itself calls for a note that it lacks. */
export function owesNote(board: Board, path: string): boolean {
  const question = questionAt(board.sheet, path);
  const cell = board.cells[path];
  return board.gaps.get(path)?.needs === "note" && Boolean(question && cell && notePrompt(question, cell));
}

export function turnPage(board: Board, seen: Seen, from: string, way: 1 | -1): Cursor {
  const page = board.pages[pageIndex(board, from) + way];
  return page ? landOn(board, seen, page) : { path: from };
}

export function turnField(board: Board, from: string, way: 1 | -1): Cursor {
  const { questions } = pageAt(board, from);
  return { path: questions[questions.findIndex(({ path }) => path === from) + way]?.path ?? from };
}

/**
 * Where an answer leads: to its note if it needs one, then through the rest of its page, and then to the next
 * page or, with `skip`, to the next thing left to do.
 */
export function advance(board: Board, seen: Seen, from: string, skip: boolean): Cursor {
  if (board.gaps.get(from)?.needs === "note") return { path: from, note: true };
  const page = pageAt(board, from);
  const [unfinished] = stopsOf(board, seen, [page]);
  if (unfinished) return { path: unfinished, note: owesNote(board, unfinished) };
  const stop = skip || board.disputes.size > 0 ? nextStop(board, seen, from) : undefined;
  if (stop) return { path: stop };
  const next = board.pages.slice(pageIndex(board, from) + 1).find(({ questions }) => questions.length > 0);
  return next && board.disputes.size === 0 ? landOn(board, seen, next) : { path: from };
}

/** What keeps the pass from being submitted: a gap, or else an inherited label that was never on screen. */
export function obstacle(board: Board, seen: Seen): string | undefined {
  const first = (stops: (path: string) => boolean): string | undefined => {
    for (const { questions } of board.pages) for (const { path } of questions) if (stops(path)) return path;
    return undefined;
  };
  return first((path) => board.gaps.has(path)) ?? first((path) => isUnseenProposal(board, seen, path));
}
