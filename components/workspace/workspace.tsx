"use client";

import { lazy, type ReactNode, Suspense } from "react";
import { Spinner } from "@/components/ui/spinner";
import { ErrorState } from "@/components/ui/states";
import type { WorkTarget } from "@/lib/client/work/types";
import { useWork } from "@/lib/client/work/use-work";
import { EmptyQueue } from "./empty-queue";
import { LabelingScreen } from "./labeling/labeling-screen";
import { preparePass } from "./labeling/use-board";
import { SaveStatus } from "./save/save-status";
import { WorkNotices } from "./save/work-notices";
import { TopBar } from "./top-bar";

const ComparisonScreen = lazy(async () => ({
  default: (await import("@/components/comparison/comparison-screen")).ComparisonScreen,
}));

function Between({ slug, children }: { slug?: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex h-dvh flex-col">
      <TopBar title="Workspace" backHref="/" demo={slug}>
        <SaveStatus />
      </TopBar>
      <WorkNotices />
      <main className="grid flex-1 place-items-center">{children}</main>
    </div>
  );
}

const loading = (
  <Between>
    <Spinner label="Loading the task" className="text-muted" />
  </Between>
);

export function Workspace(target: WorkTarget): ReactNode {
  const work = useWork(target, preparePass);
  const { view } = work;
  switch (view.kind) {
    case "loading":
      return loading;
    case "error":
      return (
        <Between>
          <ErrorState title="The task could not be opened" error={view.error} onRetry={work.retry} />
        </Between>
      );
    case "empty":
      return (
        <Between slug={target.slug}>
          <EmptyQueue queue={view.queue} work={work} />
        </Between>
      );
    case "comparison":
      return (
        <Suspense fallback={loading}>
          <ComparisonScreen pass={view.pass} comparison={view.comparison} work={work} />
        </Suspense>
      );
    case "pass":
      // No key: the screen stays mounted from task to task, which is what makes the next one instant.
      return <LabelingScreen view={view} work={work} />;
  }
}
