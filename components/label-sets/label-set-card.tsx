import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { TimeAgo } from "@/components/ui/time-ago";
import type { Blocked, LabelSet } from "@/lib/contracts/signals";
import { count, number } from "@/lib/domain/wording";
import { AdoptionStatus } from "./adoption-status";
import { useAdoption } from "./use-adoption";
import { CAUSES, REASONS } from "./wording";

interface Line {
  name: ReactNode;
  explanation: string;
  count: string;
}

function Breakdown({ title, lines }: { title: string; lines: Line[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <div className="border-t px-4 py-3">
      <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
      <ul className="text-[13px]/5">
        {lines.map(({ name, explanation, count }, index) => (
          <li key={index} className="grid grid-cols-[6.5rem_minmax(0,11rem)_1fr] gap-x-3 py-1">
            <span className="tabular-nums">{count}</span>
            <span className="font-medium wrap-anywhere">{name}</span>
            <span className="text-muted">{explanation}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Figures({ runs, adoptable, adopted }: LabelSet): ReactNode {
  const figures = {
    "Labelled runs": runs,
    "Ready to adopt": adoptable,
    Adopted: adopted,
    "Cannot be adopted": runs - adoptable - adopted,
  };
  return (
    <dl className="grid grid-cols-2 sm:grid-cols-4 sm:divide-x">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name} className="px-4 py-3">
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="text-xl font-semibold tabular-nums">{number(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function LabelSetCard({ set }: { set: LabelSet }): ReactNode {
  const adoption = useAdoption(set);
  const [confirming, setConfirming] = useState(false);
  const running = adoption.status === "pending";
  const runs = count(set.adoptable, "run");
  const reasons = (Object.keys(REASONS) as (keyof Blocked)[]).filter((reason) => set.blocked[reason] > 0);

  return (
    <Card
      flush
      aria-label={set.name}
      title={set.name}
      description={
        <>
          From {set.sourceTitle}, first imported <TimeAgo date={set.createdAt} />
        </>
      }
      actions={
        (running || set.adoptable > 0) && (
          <Button
            variant={running ? "secondary" : "primary"}
            onClick={running ? adoption.stop : () => setConfirming(true)}
          >
            {running ? "Stop" : `Adopt ${runs}`}
          </Button>
        )
      }
    >
      <Figures {...set} />
      {adoption.status !== "idle" && (
        <div className="border-t px-4 py-3">
          <AdoptionStatus {...adoption} />
        </div>
      )}
      <Breakdown
        title="Runs that cannot be adopted"
        lines={reasons.map((reason) => ({
          name: REASONS[reason][0],
          explanation: REASONS[reason][1],
          count: count(set.blocked[reason], "run"),
        }))}
      />
      <Breakdown
        title="Labels that will not become gold"
        lines={set.misfits.map(({ field, cause, cells }) => ({
          name: <code className="font-mono text-xs">{field}</code>,
          explanation: CAUSES[cause],
          count: count(cells, "label"),
        }))}
      />
      {confirming && (
        <ConfirmDialog
          title={`Adopt ${runs} as gold?`}
          description="The tasks leave the queue, with no review or audit, and their gold records that you adopted it from this set. To have one labelled here later, start it again from its task page."
          action="Adopt as gold"
          request={{ isPending: false, error: null }}
          onClose={() => setConfirming(false)}
          onConfirm={() => {
            setConfirming(false);
            adoption.start();
          }}
        />
      )}
    </Card>
  );
}
