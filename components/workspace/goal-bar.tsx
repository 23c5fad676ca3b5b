import clsx from "clsx";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { WithMaths } from "@/components/text/formula";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { Material } from "@/lib/contracts/passes";
import type { Cells } from "@/lib/domain/cells/cell";
import { pathOf } from "@/lib/domain/cells/path";
import { fieldsOf, targetField } from "@/lib/domain/rubric/fields";
import { PhantomBadge } from "./goal/phantom-badge";

interface GoalBarProps {
  material: Material;
  step: number;
  cells?: Cells;
}

export function GoalBar({ material: { goal, rubric }, step, cells }: GoalBarProps): ReactNode {
  const [open, setOpen] = useState(false);
  const label = open ? "Fold the goal" : "Show the whole goal";
  useShortcuts([{ id: "frame.goal", keys: ["t"], label, group: "Workspace", run: () => setOpen(!open) }]);
  const target = targetField(rubric);
  const targeted = target && cells?.[pathOf({ scope: "step", step }, target.key)]?.value;
  const verdict = fieldsOf(rubric, "subgoal").find(({ options }) => options);

  return (
    <section
      aria-label="Goal"
      className="flex shrink-0 items-start gap-2 border-b bg-surface py-2 pr-1.5 pl-3"
    >
      <div tabIndex={open ? 0 : undefined} className="max-h-[45vh] min-w-0 flex-1 overflow-y-auto">
        <p
          className={clsx(
            "leading-5 font-medium wrap-anywhere",
            open ? "whitespace-pre-wrap" : "line-clamp-3",
          )}
        >
          <WithMaths text={goal.text} />
        </p>
        {goal.subgoals.length > 0 && (
          <ol
            aria-label="Subgoals"
            className={clsx("mt-1.5 flex gap-1", open ? "flex-col" : "max-h-13 flex-wrap overflow-hidden")}
          >
            {goal.subgoals.map((subgoal, index) => {
              const value =
                verdict && cells?.[pathOf({ scope: "subgoal", subgoal: subgoal.id }, verdict.key)]?.value;
              const answer = verdict?.options?.find((option) => option.value === value);
              return (
                <li
                  key={subgoal.id}
                  title={subgoal.text}
                  aria-current={subgoal.id === targeted || undefined}
                  className={clsx(
                    "flex min-h-6 items-center gap-1.5 rounded-md border px-1.5 text-xs",
                    !open && "max-w-56",
                    subgoal.id === targeted ? "border-gold bg-accent-soft" : "text-muted",
                  )}
                >
                  <span className="font-semibold tabular-nums">{index + 1}</span>
                  <span className={open ? "wrap-anywhere" : "truncate"}>{subgoal.text}</span>
                  {open && <PhantomBadge subgoal={subgoal} goal={goal.text} />}
                  {answer && (
                    <Badge tone={answer.tone} className="-mr-1 h-4.5">
                      {answer.label}
                    </Badge>
                  )}
                </li>
              );
            })}
          </ol>
        )}
      </div>
      <IconButton
        size="sm"
        label={label}
        keys="T"
        aria-expanded={open}
        className="-my-1"
        onClick={() => setOpen(!open)}
      >
        {open ? <ChevronUp /> : <ChevronDown />}
      </IconButton>
    </section>
  );
}
