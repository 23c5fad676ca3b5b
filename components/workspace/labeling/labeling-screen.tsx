import { type ReactNode, useMemo } from "react";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { OpenPass, WorkActions } from "@/lib/client/work/types";
import { parsePath } from "@/lib/domain/cells/path";
import { railAnswer } from "../fields/rail-answer";
import { Frame } from "../frame";
import { GoalStage } from "../goal/goal-stage";
import { SaveStatus } from "../save/save-status";
import { WorkNotices } from "../save/work-notices";
import { HandIn } from "./hand-in";
import { Panel } from "./panel";
import { labelingShortcuts } from "./shortcuts";
import { TaskActions } from "./task-actions";
import { useAttempt } from "./use-attempt";
import { useLabeling } from "./use-labeling";

const DOING = {
  annotator: "Annotating",
  reviewer: "Reviewing blind",
  auditor: "Auditing blind",
  practice: "Practice",
  exam: "Exam",
  pilot: "Pilot",
};
const DISPUTED = <span role="img" aria-label="Disputed" className="size-2 shrink-0 rounded-full bg-warn" />;

export function LabelingScreen({ view, work }: { view: OpenPass; work: WorkActions }): ReactNode {
  const { pass, editable, refusal } = view;
  const labeling = useLabeling(view, work);
  const moving = useAttempt(labeling.sitting);
  useShortcuts(labelingShortcuts(labeling, view));

  const { board, place, page, question } = labeling;
  const mine = board.marks[place.path]?.evidence;
  const theirs = board.disputes.get(place.path)?.reviewer?.evidence;
  const evidence = useMemo(() => (theirs ? [...theirs, ...(mine ?? [])] : mine), [mine, theirs]);
  const disputedSteps = useMemo(
    () =>
      new Set(
        pass.rework?.disputes
          .map(({ path }) => parsePath(path))
          .map((cell) => cell?.scope === "step" && cell.step),
      ),
    [pass.rework],
  );
  const problem = moving.error ?? refusal?.message;

  return (
    <Frame
      material={pass}
      taskId={pass.taskId}
      backHref="/"
      title={
        <>
          {pass.project.name}
          <Badge tone={pass.rework ? "warn" : pass.exercise ? "accent" : "plain"}>
            {pass.rework ? `Rework: ${board.disputes.size} disputed` : DOING[pass.exercise ?? pass.role]}
          </Badge>
          <span className="truncate font-mono text-xs font-normal text-muted">{pass.trajectoryId}</span>
        </>
      }
      status={<SaveStatus />}
      actions={
        editable && (
          <TaskActions
            key={pass.id}
            passId={pass.id}
            onSkip={pass.rework ? undefined : () => moving.attempt(work.skip)}
            onFlag={work.flag}
          />
        )
      }
      banner={
        <>
          <WorkNotices />
          {problem && (
            <Notice tone="error" className="rounded-none! border-x-0 border-t-0">
              {problem}
            </Notice>
          )}
          {pass.rework?.note && (
            <Notice className="max-h-28 shrink-0 overflow-y-auto rounded-none! border-x-0 border-t-0">
              <span className="font-medium">From the reviewer:</span> {pass.rework.note}
            </Notice>
          )}
        </>
      }
      step={labeling.step}
      onStep={labeling.goToStep}
      labels={board.labels}
      railMark={(step) => (disputedSteps.has(step) ? DISPUTED : railAnswer(pass.rubric, board.cells, step))}
      rangeFrom={labeling.rangeFrom}
      cells={board.cells}
      evidence={evidence}
      onEvidence={question && labeling.mayEdit(question.path) ? labeling.attach : undefined}
      ending={page.subject.scope === "run" && place.peek === undefined && !labeling.roams}
      opensAfter={page.subject.scope === "subgoal" && place.peek === undefined}
      withheld={
        <GoalStage
          key={labeling.sitting}
          slug={pass.project.slug}
          goal={pass.goal}
          onWrite={editable && pass.goal.writable ? work.writeSubgoals : undefined}
        />
      }
    >
      <Panel
        labeling={labeling}
        view={view}
        footer={<HandIn key={labeling.sitting} labeling={labeling} view={view} work={work} moving={moving} />}
      />
    </Frame>
  );
}
