import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import type { PassView } from "@/lib/contracts/passes";
import { independentPath } from "@/lib/domain/cells/path";
import { processScore } from "@/lib/domain/cells/summary";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import { PhantomBadge } from "../goal/phantom-badge";
import { originOf } from "../task-viewer";
import { turnPage } from "./cursor";
import type { Labeling } from "./use-labeling";

function Heading({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-9 flex-wrap items-center gap-x-2 gap-y-1 px-3 pt-2">
      <h2 className="mr-auto font-semibold tabular-nums">{title}</h2>
      {children}
    </div>
  );
}

export function PageHeading({ labeling, pass }: { labeling: Labeling; pass: PassView }): ReactNode {
  const { board, seen, place, page, rangeFrom, go } = labeling;
  const { subject } = page;
  const { subgoals } = board.sheet;

  if (subject.scope === "goal")
    return (
      <Heading title="The goal">
        {board.revealed && <Badge>Locked when the steps were revealed</Badge>}
      </Heading>
    );

  if (subject.scope === "step") {
    const resolved = board.labels[subject.step];
    const origin = resolved && originOf(resolved);
    return (
      <Heading title={`Step ${subject.step + 1}`}>
        {rangeFrom !== undefined && (
          <Badge tone="accent">Range from step {rangeFrom + 1}: pick a label</Badge>
        )}
        {board.marks[independentPath(subject.step)]?.value === true && (
          <Badge tone="neutral">Independent</Badge>
        )}
        {origin && <Badge tone={resolved.label === 1 ? "good" : "bad"}>{origin}</Badge>}
        {resolved?.origin === "unasked" && <Badge>After the first error: takes no label</Badge>}
      </Heading>
    );
  }

  if (subject.scope === "subgoal") {
    const position = subgoals.findIndex(({ id }) => id === subject.subgoal);
    const subgoal = subgoals[position];
    const turn = (way: 1 | -1) => (): void => go(turnPage(board, seen, place.path, way));
    return (
      <Heading title={`Subgoal ${position + 1} of ${subgoals.length}`}>
        <IconButton size="sm" label="Previous" keys="K" onClick={turn(-1)}>
          <ChevronLeft />
        </IconButton>
        <IconButton size="sm" label="Next" keys="J" onClick={turn(1)}>
          <ChevronRight />
        </IconButton>
        <p className="w-full pb-1 text-[13px] wrap-anywhere">
          {subgoal?.text} {subgoal && <PhantomBadge subgoal={subgoal} goal={pass.goal.text} />}
        </p>
      </Heading>
    );
  }

  const score = processScore(board.cells, subgoals, pass.project.settings);
  return (
    <Heading title="The whole run">
      {usesSubgoals(pass.rubric) && (
        <p
          data-testid="process-score"
          title="How well the agent worked, apart from the outcome"
          className="text-xs text-muted"
        >
          Process score{" "}
          <strong className="text-sm font-semibold text-ink tabular-nums">
            {score?.toFixed(2) ?? "none"}
          </strong>
        </p>
      )}
      {labeling.roams && (
        <p className="w-full pb-1 text-xs text-muted">
          Read through the steps with <Kbd>J</Kbd> and <Kbd>K</Kbd>.
        </p>
      )}
      {pass.goal.reference && (
        <p className="mb-1 w-full rounded-md bg-sunken px-2.5 py-1.5 text-[13px] wrap-anywhere">
          <span className="block text-xs text-muted">Reference answer</span>
          <span className="line-clamp-4 whitespace-pre-wrap">{pass.goal.reference.slice(0, 1000)}</span>
        </p>
      )}
    </Heading>
  );
}
