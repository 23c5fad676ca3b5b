import clsx from "clsx";
import { Check } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import type { Scope } from "@/lib/domain/rubric/schema";
import { type Board, firstPath, type Page } from "./board";
import type { Cursor } from "./cursor";

const NAMES: Record<Scope, string> = { goal: "Goal", step: "Steps", subgoal: "Subgoals", run: "Run" };

function tally({ pages, gaps }: Board): [Scope, { total: number; done: number; entry: string }][] {
  const stages = new Map<Scope, { total: number; done: number; first: Page; gap?: string }>();
  for (const page of pages) {
    const stage = stages.get(page.subject.scope) ?? { total: 0, done: 0, first: page };
    const gap = page.questions.find(({ path }) => gaps.has(path))?.path;
    stage.total++;
    if (!gap) stage.done++;
    stage.gap ??= gap;
    stages.set(page.subject.scope, stage);
  }
  return [...stages].map(([scope, { first, gap, ...count }]) => [
    scope,
    { ...count, entry: gap ?? firstPath(first) },
  ]);
}

interface StagesProps {
  board: Board;
  current: Scope;
  unseen: number;
  go(cursor: Cursor): void;
}

export const Stages = memo(function Stages({ board, current, unseen, go }: StagesProps): ReactNode {
  const stages = useMemo(() => tally(board), [board]).map(([scope, stage]) => {
    const waiting = scope === "step" && stage.done === stage.total ? unseen : 0;
    return { ...stage, scope, done: stage.done - waiting };
  });
  return (
    <nav aria-label="Stages" className="flex h-9 shrink-0 gap-3.5 border-b px-3">
      {stages.map(({ scope, total, done, entry }) => (
        <button
          key={scope}
          type="button"
          aria-current={scope === current ? "step" : undefined}
          className={clsx(
            "-mb-px flex items-center gap-1 border-b-2 text-xs font-medium",
            scope === current ? "border-gold" : "border-transparent text-muted hover:text-ink",
          )}
          onClick={() => go({ path: entry })}
        >
          {NAMES[scope]}
          {done === total ? (
            <Check role="img" aria-label="answered" className="size-3.5 text-good" />
          ) : (
            total > 1 && <span className="font-normal text-muted tabular-nums">{`${done}/${total}`}</span>
          )}
        </button>
      ))}
    </nav>
  );
});
