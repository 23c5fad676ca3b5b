import type { Marks } from "@/lib/domain/cells/cell";
import { findGaps, findReworkGaps, type Gap } from "@/lib/domain/cells/gaps";
import { parsePath, pathOf, type Subject } from "@/lib/domain/cells/path";
import { type Resolution, resolve } from "@/lib/domain/cells/resolve";
import { type Question, SCOPES, type Sheet, subjectsOf } from "@/lib/domain/cells/sheet";
import type { Row } from "@/lib/domain/review/schema";
import { fieldsOf } from "@/lib/domain/rubric/fields";

/** One stop of the cursor: the goal, a step, a subgoal or the run. */
export interface Page {
  subject: Subject;
  questions: Question[];
}

/** A pass as it stands, laid out for moving through it. */
export interface Board extends Omit<Resolution, "asked"> {
  sheet: Sheet;
  marks: Marks;
  revealed: boolean;
  pages: Page[];
  /** The first gap of each cell. */
  gaps: Map<string, Gap>;
  disputes: Map<string, Row>;
}

function same(a: Subject, b: Subject): boolean {
  if (a.scope === "step") return b.scope === "step" && a.step === b.step;
  if (a.scope === "subgoal") return b.scope === "subgoal" && a.subgoal === b.subgoal;
  return a.scope === b.scope;
}

function pagesOf(sheet: Sheet, asked: Question[], revealed: boolean): Page[] {
  const scopes = SCOPES.filter((scope) =>
    revealed ? fieldsOf(sheet.rubric, scope).length > 0 : scope === "goal",
  );
  let next = 0;
  return scopes
    .flatMap((scope) => subjectsOf(sheet, scope))
    .map((subject) => {
      const questions: Question[] = [];
      for (
        let question = asked[next];
        question && same(question.subject, subject);
        question = asked[++next]
      ) {
        // The flag is shown with the label, and a better action has a key of its own.
        const { key, type } = question.field;
        if (subject.scope !== "step" || (key !== "independent" && type !== "action"))
          questions.push(question);
      }
      return { subject, questions };
    });
}

const lastLayouts = new WeakMap<Sheet, { asked: Question[]; revealed: boolean; pages: Page[] }>();

/** Most answers change nothing about what is asked, so the pages of the last key press usually still hold. */
function layoutOf(sheet: Sheet, asked: Question[], revealed: boolean): Page[] {
  const last = lastLayouts.get(sheet);
  const holds =
    last?.revealed === revealed &&
    last.asked.length === asked.length &&
    last.asked.every((question, at) => question === asked[at]);
  if (holds) return last.pages;
  const pages = pagesOf(sheet, asked, revealed);
  lastLayouts.set(sheet, { asked, revealed, pages });
  return pages;
}

export function boardOf(sheet: Sheet, marks: Marks, revealed: boolean, disputes: Row[] = []): Board {
  const resolution = resolve(sheet, marks);
  const { cells, labels, asked } = resolution;
  const gaps = new Map<string, Gap>();
  for (const gap of [...findGaps(sheet, resolution), ...findReworkGaps(cells, disputes)]) {
    if (!gaps.has(gap.path) && (revealed || gap.path.startsWith("goal."))) gaps.set(gap.path, gap);
  }
  const pages = layoutOf(sheet, asked, revealed);
  return {
    sheet,
    marks,
    revealed,
    cells,
    labels,
    pages,
    gaps,
    disputes: new Map(disputes.map((row) => [row.path, row])),
  };
}

export function pageIndex({ pages }: Board, path: string): number {
  const subject = parsePath(path);
  return Math.max(
    0,
    pages.findIndex((page) => subject && same(page.subject, subject)),
  );
}

export function pageAt(board: Board, path: string): Page {
  return board.pages[pageIndex(board, path)] ?? { subject: { scope: "run" }, questions: [] };
}

/** A path that stands for the page, even where it asks nothing. */
export function firstPath({ subject, questions }: Page): string {
  return questions[0]?.path ?? pathOf(subject, "label");
}

/** Revealing the steps locks the goal's cells. Rework reopens those that are disputed. */
export function isLocked(board: Board, path: string): boolean {
  return board.revealed && path.startsWith("goal.") && !board.disputes.has(path);
}
