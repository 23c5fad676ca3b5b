import clsx from "clsx";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { questionAt, type Sheet } from "@/lib/domain/cells/sheet";
import type { Row } from "@/lib/domain/review/schema";
import { Answer, Grounds, Said } from "./answer";
import { type Side, type SideNames, SIDES, subjectName } from "./rows";
import type { Cursor } from "./use-cursor";

/** What a screen adds to a row. */
export interface RowExtras {
  badge?: ReactNode;
  taken?: Side;
  /** Takes the place of the two answers. */
  instead?: ReactNode;
  below?: ReactNode;
}

interface RowCardProps extends RowExtras {
  row: Row;
  sheet: Sheet;
  names: SideNames;
  cursor: Cursor;
}

function Votes({ row: { votes }, index }: { row: Row; index: number }): ReactNode {
  const all = votes?.reduce((sum, { count }) => sum + count, 0) ?? 0;
  return (
    all > 2 && (
      <p className="text-xs text-muted tabular-nums">
        {votes?.[index]?.count} of {all} people
      </p>
    )
  );
}

export function RowCard({
  row,
  sheet,
  names,
  cursor,
  badge,
  taken,
  instead,
  below,
}: RowCardProps): ReactNode {
  const card = useRef<HTMLLIElement>(null);
  const selected = cursor.row?.path === row.path;
  useLayoutEffect(() => {
    const element = card.current;
    if (!selected || !element) return;
    // Also when it grows, as when a note opens in it.
    const observer = new ResizeObserver(() => element.scrollIntoView({ block: "nearest" }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [selected]);

  const question = questionAt(sheet, row.path);
  if (!question) return null;
  const { subject, field } = question;
  const name = subjectName(sheet, subject);
  const subgoal = subject.scope === "subgoal" && sheet.subgoals.find(({ id }) => id === subject.subgoal);
  return (
    <li
      ref={card}
      aria-label={`${name}: ${field.label}`}
      aria-current={selected || undefined}
      className={clsx(
        "flex scroll-mt-8 scroll-mb-12 flex-col gap-1.5 border-b border-l-2 py-2 pr-3 pl-2.5",
        selected ? "border-l-gold bg-accent-soft/35" : "border-l-transparent hover:bg-canvas",
      )}
      onClickCapture={() => !selected && cursor.select(row.path)}
    >
      <div className="flex h-5 items-center gap-2">
        <button
          type="button"
          tabIndex={-1}
          className="min-w-0 flex-1 truncate text-left text-xs"
          onClick={() => cursor.select(row.path)}
        >
          <span className="font-semibold">{name}</span> <span className="ml-1 text-muted">{field.label}</span>
        </button>
        {badge}
      </div>
      {subgoal && <p className={clsx("text-xs wrap-anywhere", !selected && "truncate")}>{subgoal.text}</p>}
      {selected && <p className="text-xs text-muted">{field.question}</p>}
      {instead ?? (
        <div className={clsx("grid gap-1.5", names.reviewer && "grid-cols-2")}>
          {SIDES.filter((side) => names[side]).map((side, index) => (
            <div
              key={side}
              role="group"
              aria-label={names[side]}
              className={clsx(
                "flex min-w-0 flex-col gap-1 rounded-md border bg-surface px-2 py-1",
                taken === side && "border-accent ring-1 ring-accent",
              )}
            >
              <Answer sheet={sheet} field={field} cell={row[side]} />
              <Votes row={row} index={index} />
              <Grounds cell={row[side]} brief={!selected} onShow={cursor.showEvidence} />
            </div>
          ))}
          {row.votes?.slice(2).map(({ cell }, index) => (
            <div key={index} className="flex min-w-0 flex-col gap-1 rounded-md border bg-surface px-2 py-1">
              <Answer sheet={sheet} field={field} cell={cell} />
              <Votes row={row} index={index + 2} />
              <Grounds cell={cell} brief={!selected} onShow={cursor.showEvidence} />
            </div>
          ))}
        </div>
      )}
      <Said by="Conceded">{row.concession}</Said>
      <Said by="Remark">{row.remark}</Said>
      {row.status === "settled" && (
        <p className="text-xs text-muted">Taken up on another run of this goal.</p>
      )}
      {below}
    </li>
  );
}
