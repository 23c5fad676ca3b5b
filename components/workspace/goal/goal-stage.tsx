import type { ReactNode } from "react";
import { lazyModule } from "@/components/text/lazy-module";
import { useEarlyModule } from "@/components/text/use-early-module";
import { Badge } from "@/components/ui/badge";
import type { Material } from "@/lib/contracts/passes";
import type { Subgoal } from "@/lib/domain/trajectory/subgoals";
import { PhantomBadge } from "./phantom-badge";

const writer = lazyModule(() => import("./subgoal-writer"));

function SubgoalList({ text, subgoals }: Material["goal"]): ReactNode {
  const numberOf = (id: string): number => subgoals.findIndex((other) => other.id === id) + 1;
  return (
    <ol className="divide-y rounded-lg border bg-surface">
      {subgoals.map((subgoal, position) => (
        <li key={subgoal.id} className="flex gap-3 px-3 py-2.5">
          <span className="font-semibold text-muted tabular-nums">{position + 1}</span>
          <div className="min-w-0 flex-1 wrap-anywhere">
            <p>{subgoal.text}</p>
            {subgoal.quote && <q className="text-xs text-muted">{subgoal.quote}</q>}
          </div>
          {subgoal.after.length > 0 && <Badge>After {subgoal.after.map(numberOf).join(", ")}</Badge>}
          <PhantomBadge subgoal={subgoal} goal={text} />
        </li>
      ))}
    </ol>
  );
}

interface GoalStageProps {
  slug: string;
  goal: Material["goal"];
  /** Given where this person writes the subgoals. */
  onWrite?(subgoals: Subgoal[]): void;
}

export function GoalStage({ slug, goal, onWrite }: GoalStageProps): ReactNode {
  const SubgoalWriter = useEarlyModule(writer, onWrite !== undefined)?.SubgoalWriter;
  return (
    <div
      role="region"
      aria-label="Goal"
      tabIndex={0}
      className="min-h-0 flex-1 overflow-y-auto -outline-offset-2"
    >
      <div className="mx-auto flex max-w-3xl flex-col gap-3 px-6 py-10">
        <h2 className="text-xs font-medium text-muted">Judge the goal before you see what the agent did</h2>
        <p className="mb-5 text-xl/8 font-medium wrap-anywhere whitespace-pre-wrap">{goal.text}</p>
        {(onWrite || goal.subgoals.length > 0) && <h2 className="font-semibold">Subgoals</h2>}
        {onWrite && SubgoalWriter ? (
          <SubgoalWriter slug={slug} goal={goal} onWrite={onWrite} />
        ) : (
          goal.subgoals.length > 0 && <SubgoalList {...goal} />
        )}
      </div>
    </div>
  );
}
