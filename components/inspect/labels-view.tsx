import { Tags } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useForks } from "@/components/branches/use-forks";
import { railLabels } from "@/components/comparison/rows";
import { Select } from "@/components/ui/input";
import { Kbd } from "@/components/ui/kbd";
import { EmptyState } from "@/components/ui/states";
import { Frame } from "@/components/workspace/frame";
import { leaveField } from "@/components/workspace/keep-focus";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { useApi } from "@/lib/client/queries";
import type { Cell, Cells } from "@/lib/domain/cells/cell";
import type { Question } from "@/lib/domain/cells/sheet";
import { type Inspection, READ_ONCE } from "./inspection";
import { Answers, Recorded, Scores } from "./label-sections";
import { MakePrecedent } from "./make-precedent";
import { AcrossSets, SourceNote, Verdicts } from "./set-sections";
import { SignalSections } from "./signal-sections";
import { sourcesOf } from "./sources";
import { useSteps } from "./use-steps";
import { WithheldLabels } from "./withheld-labels";

const NO_CELLS: Cells = {};

/** The run with one set of its labels, read-only. */
export function LabelsView({ sheet, frame, usesForks }: Inspection): ReactNode {
  const [acknowledge, setAcknowledge] = useState(false);
  const query = useApi("GET /tasks/{id}/labels", { id: frame.taskId, acknowledge }, READ_ONCE);
  const { data } = query;
  const [step, setStep] = useSteps(sheet.reasoned.length);
  const [picked, setPicked] = useState(0);
  const sources = useMemo(() => (data ? sourcesOf(data) : []), [data]);
  const source = sources[picked];
  const cells = source?.cells ?? NO_CELLS;
  const labels = useMemo(() => railLabels(sheet, cells), [sheet, cells]);
  const evidence = useMemo(() => Object.values(cells).flatMap((cell) => cell.evidence ?? []), [cells]);

  const forks = useForks({
    ...frame,
    enabled: usesForks && data !== undefined,
    step,
    reward: data?.reward,
    answersTo: (path) => sources.map(({ name, cells }) => ({ by: name, cell: cells[path] })),
  });

  const isGold = picked === 0 && data?.gold;
  const precedentAction = (question: Question, cell: Cell): ReactNode =>
    isGold && (
      <MakePrecedent
        slug={frame.material.project.slug}
        taskId={frame.taskId}
        sheet={sheet}
        question={question}
        cell={cell}
        contested={Boolean(data.approvals.at(-1)?.contested.includes(question.path))}
      />
    );

  const turn = (by: number): void => setPicked((picked + by + sources.length) % sources.length);
  const shared = { group: "Labels", enabled: sources.length > 1 };
  useShortcuts([
    { ...shared, id: "inspect.source", keys: ["s"], label: "Next set of labels", run: () => turn(1) },
    {
      ...shared,
      id: "inspect.source-back",
      keys: ["shift+s"],
      label: "Previous set of labels",
      run: () => turn(-1),
    },
  ]);

  return (
    <Frame
      {...frame}
      step={step}
      onStep={setStep}
      labels={labels}
      railMark={forks.railMark}
      cells={cells}
      evidence={evidence}
    >
      {!data && <WithheldLabels query={query} onAcknowledge={() => setAcknowledge(true)} />}
      {sources.length > 0 && (
        <div className="flex shrink-0 items-center gap-2 border-b px-3 py-2">
          <Select
            aria-label="Labels to show"
            className="min-w-0 flex-1"
            value={picked}
            onChange={({ target }) => {
              setPicked(Number(target.value));
              leaveField();
            }}
          >
            {sources.map(({ name }, position) => (
              <option key={position} value={position}>
                {name}
              </option>
            ))}
          </Select>
          {sources.length > 1 && <Kbd className="text-muted">S</Kbd>}
        </div>
      )}
      {data && (
        <div
          role="group"
          aria-label="Labels"
          tabIndex={0}
          className="min-h-0 flex-1 overflow-y-auto -outline-offset-2"
        >
          {source ? (
            <>
              <SourceNote source={source} />
              {Object.keys(cells).length > 0 && (
                <Scores sheet={sheet} cells={cells} deductions={frame.material.project.settings} />
              )}
              {source.signal && <SignalSections signal={source.signal} step={step} onStep={setStep} />}
              <Answers sheet={sheet} cells={cells} step={step} onStep={setStep} action={precedentAction} />
              <AcrossSets sheet={sheet} sources={sources} step={step} />
              <Verdicts sheet={sheet} verdicts={data.verdicts} onStep={setStep} />
            </>
          ) : (
            <EmptyState
              icon={Tags}
              title="No labels yet"
              description="They show here once someone submits."
              className="border-b"
            />
          )}
          <Recorded labels={data} />
        </div>
      )}
      {forks.panel}
    </Frame>
  );
}
