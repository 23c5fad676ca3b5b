"use client";

import { ChevronLeft, ChevronRight, FileQuestion } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { useApi } from "@/lib/client/queries";
import type { ImportSample } from "@/lib/contracts/imports";

const RunViewer = dynamic(async () => (await import("@/components/viewer/run-viewer")).RunViewer, {
  ssr: false,
});

const RETRY_MS = 500;
const waiting = <Skeleton className="m-4 h-96" />;

function Sample({ goal, run, shortened }: ImportSample): ReactNode {
  const [index, setIndex] = useState(0);
  const walk = (by: number): void => setIndex(run.steps[index + by] ? index + by : index);
  // Not the arrow keys, which scroll this page.
  useShortcuts([
    { id: "sample.next", keys: ["j"], label: "Next step", group: "Move", repeat: true, run: () => walk(1) },
    {
      id: "sample.previous",
      keys: ["k"],
      label: "Previous step",
      group: "Move",
      repeat: true,
      run: () => walk(-1),
    },
  ]);
  const facts = [
    "One of the runs, as an annotator will see it",
    run.policy && [run.policy.name, run.policy.version].filter(Boolean).join(" "),
    goal.subgoals.length > 0 && `Subgoals: ${goal.subgoals.length}`,
    shortened && "Long text is cut here, and imported whole",
  ];
  return (
    <>
      <div className="flex items-center gap-2 border-b py-2 pr-2 pl-3">
        <div className="min-w-0 flex-1">
          <h3 className="truncate text-xs text-muted">{facts.filter(Boolean).join(" · ")}</h3>
          <p title={goal.text.slice(0, 2000)} className="line-clamp-2 leading-5 font-medium wrap-anywhere">
            {goal.text.slice(0, 2000) || "This run has no goal. You can supply one after the import."}
          </p>
        </div>
        <span aria-hidden className="text-xs text-muted">
          Step
        </span>
        <IconButton label="Previous step" keys="K" variant="secondary" size="sm" onClick={() => walk(-1)}>
          <ChevronLeft />
        </IconButton>
        <IconButton label="Next step" keys="J" variant="secondary" size="sm" onClick={() => walk(1)}>
          <ChevronRight />
        </IconButton>
      </div>
      <div className="min-h-0 flex-1">
        <RunViewer
          run={run}
          reference={goal.reference}
          index={index}
          onIndexChange={setIndex}
          loadStep={async (at) => run.steps[at] ?? Promise.reject(new Error("There is no such step."))}
        />
      </div>
    </>
  );
}

function ReadSample({ id }: { id: string }): ReactNode {
  const query = useApi(
    "GET /imports/{id}/preview",
    { id },
    { gcTime: 0, refetchInterval: ({ state }) => state.data === null && RETRY_MS },
  );
  return (
    <Loaded query={query} skeleton={waiting}>
      {(sample) => (sample ? <Sample {...sample} /> : waiting)}
    </Loaded>
  );
}

export function SampleRun({
  id,
  hasRuns,
  reading,
}: {
  id: string;
  hasRuns: boolean;
  reading: boolean;
}): ReactNode {
  if (hasRuns) return <ReadSample id={id} />;
  if (reading) return waiting;
  return (
    <EmptyState
      className="flex-1"
      icon={FileQuestion}
      title="No run to show"
      description="The problems say what was found instead. If you know the format, choose it, and the upload is read again."
    />
  );
}
