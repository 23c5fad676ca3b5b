"use client";

import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { LazyGuidelineText } from "@/components/guidelines/lazy-guideline-text";
import { Button } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { Material } from "@/lib/contracts/passes";
import type { Cells, Evidence } from "@/lib/domain/cells/cell";
import { GoalBar } from "./goal-bar";
import { Help } from "./help/help";
import { keepFocus } from "./keep-focus";
import { Pane } from "./pane";
import { StepRail } from "./rail/step-rail";
import type { RailLabel } from "./rail/threads";
import { TaskViewer } from "./task-viewer";
import { TopBar } from "./top-bar";
import { useStepAddress } from "./use-step-address";
import { useStored } from "./use-stored";

export interface FrameProps {
  material: Material;
  taskId: string;
  title: ReactNode;
  backHref: string;
  status?: ReactNode;
  actions?: ReactNode;
  banner?: ReactNode;
  step: number;
  /** Also called on opening, when the address names a step. */
  onStep(step: number): void;
  labels: RailLabel[];
  railMark?(step: number): ReactNode;
  /** The other end of a range of steps that is being picked. */
  rangeFrom?: number;
  /** For the subgoals' progress. */
  cells?: Cells;
  evidence?: Evidence[];
  onEvidence?(evidence: Evidence): void;
  /** Shows the final claim beside the final screen. */
  ending?: boolean;
  opensAfter?: boolean;
  /** Takes the place of the run while its steps are withheld. */
  withheld?: ReactNode;
  /** The side panel holds two sets of answers, and remembers a width of its own. */
  wide?: boolean;
  /** The side panel: a column that fills the height. */
  children: ReactNode;
}

/** The layout of every full-screen view of a task. */
export function Frame(props: FrameProps): ReactNode {
  const { material, taskId, step, onStep, labels } = props;
  const { run, goal, project } = material;
  const [guidelines, setGuidelines] = useStored("guidelines");
  const guided = guidelines === "open";
  const toggleGuidelines = (): void => setGuidelines(guided ? "closed" : "open");
  useShortcuts([
    { id: "frame.guidelines", keys: ["g"], label: "Guidelines", group: "Workspace", run: toggleGuidelines },
  ]);
  useStepAddress(taskId, step, run?.steps.length ?? 0, onStep);

  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      <TopBar title={props.title} backHref={props.backHref} demo={project.demo && project.slug}>
        {props.status}
        {props.actions}
        <span className="mx-1 h-4 border-l" />
        <Button
          size="sm"
          variant="ghost"
          title="Guidelines (G)"
          aria-pressed={guided}
          className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
          onClick={toggleGuidelines}
        >
          <ScrollText /> Guidelines
        </Button>
        <Help />
      </TopBar>
      {props.banner}
      <main className="flex min-h-0 flex-1" onMouseDown={keepFocus}>
        {run && run.steps.length > 0 && (
          <Pane label="Steps" side="left" widths={{ min: 120, usual: 224, max: 420 }}>
            <StepRail
              steps={run.steps}
              step={step}
              onStep={onStep}
              labels={labels}
              railMark={props.railMark}
              rangeFrom={props.rangeFrom}
            />
          </Pane>
        )}
        <div className="flex min-w-80 flex-1 basis-0 flex-col">
          {run ? (
            <>
              <GoalBar material={material} step={step} cells={props.cells} />
              <div className="min-h-0 flex-1">
                <TaskViewer
                  taskId={taskId}
                  run={run}
                  reference={goal.reference}
                  index={step}
                  onIndexChange={onStep}
                  labels={labels}
                  evidence={props.evidence}
                  onEvidence={props.onEvidence}
                  ending={props.ending}
                  opensAfter={props.opensAfter}
                />
              </div>
            </>
          ) : (
            props.withheld
          )}
        </div>
        {guided && (
          <Pane label="Guidelines" side="right" widths={{ min: 200, usual: 300, max: 640 }}>
            <h2 className="flex h-9 shrink-0 items-center border-b px-3 text-xs font-semibold">Guidelines</h2>
            <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto p-3 text-[13px] -outline-offset-2">
              {project.guidelines.trim() ? (
                <LazyGuidelineText text={project.guidelines} />
              ) : (
                <p className="text-muted">The project’s lead has not written guidelines yet.</p>
              )}
            </div>
          </Pane>
        )}
        <Pane
          label={props.wide ? "Answers and notes" : "Answers"}
          side="right"
          widths={{ min: 300, usual: props.wide ? 460 : 360, max: 720 }}
        >
          {props.children}
        </Pane>
      </main>
    </div>
  );
}
