import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import type { Sheet } from "@/lib/domain/cells/sheet";
import type { Row } from "@/lib/domain/review/schema";
import { count } from "@/lib/domain/wording";
import { RowCard, type RowExtras } from "./row-card";
import { type Fold, type SideNames } from "./rows";
import type { Cursor } from "./use-cursor";

/** A long run has thousands of cells, so a list draws only the page that holds the selection. */
const PAGE_ROWS = 60;

interface Shared {
  sheet: Sheet;
  names: SideNames;
  cursor: Cursor;
  extras(row: Row): RowExtras;
}

function Rows({ title, rows, extras, ...shared }: Shared & Fold): ReactNode {
  const { cursor } = shared;
  const position = Math.max(
    rows.findIndex(({ path }) => path === cursor.row?.path),
    0,
  );
  const start = position - (position % PAGE_ROWS);
  const end = start + PAGE_ROWS;
  const turn = (to: number, text: string): ReactNode => (
    <Button variant="ghost" size="sm" className="w-full" onClick={() => cursor.select(rows[to]?.path)}>
      {text}
    </Button>
  );
  return (
    <>
      {start > 0 && turn(start - 1, `${start} earlier`)}
      <ul aria-label={title}>
        {rows.slice(start, end).map((row) => (
          <RowCard key={row.path} row={row} {...shared} {...extras(row)} />
        ))}
      </ul>
      {end < rows.length && turn(end, `${rows.length - end} more`)}
    </>
  );
}

interface RowListProps extends Shared {
  main: Fold;
  folds: Fold[];
  /** Takes the place of an empty main list. */
  empty: ReactNode;
}

/** Two sets of answers side by side: what asks for attention first, the rest folded below. */
export function RowList({ main, folds, empty, ...shared }: RowListProps): ReactNode {
  const { names, cursor } = shared;
  return (
    <div
      role="group"
      aria-label="Answers side by side"
      tabIndex={0}
      className="min-h-0 flex-1 overflow-y-auto -outline-offset-2"
    >
      <div
        aria-hidden
        className="sticky top-0 z-1 grid h-7 grid-cols-2 items-center gap-1.5 border-b bg-canvas px-3 text-xs font-semibold *:pl-2"
      >
        <span>{names.annotator}</span>
        <span>{names.reviewer}</span>
      </div>
      {main.rows.length > 0 ? <Rows {...main} {...shared} /> : <div className="border-b">{empty}</div>}
      {folds.map((fold, position) => {
        const open = cursor.opened.includes(fold.title);
        const noted = fold.rows.filter(({ annotator, reviewer }) => annotator?.note ?? reviewer?.note).length;
        return (
          <div key={fold.title}>
            <button
              type="button"
              aria-expanded={open}
              className="flex h-8 w-full items-center gap-1.5 border-b bg-canvas px-3 text-xs -outline-offset-2 hover:bg-sunken"
              onClick={() => cursor.toggle(fold.title)}
            >
              <ChevronRight aria-hidden className={clsx("size-3.5 text-muted", open && "rotate-90")} />
              <span className="font-semibold">{fold.title}</span>
              <span className="mr-auto text-muted">
                {count(fold.rows.length, "answer")}
                {noted > 0 && `, ${noted} with notes`}
              </span>
              {position === 0 && (
                <Kbd aria-hidden className="text-muted">
                  S
                </Kbd>
              )}
            </button>
            {open && <Rows {...fold} {...shared} />}
          </div>
        );
      })}
    </div>
  );
}
