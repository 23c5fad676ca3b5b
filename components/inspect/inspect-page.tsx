"use client";

import { type ReactNode, useMemo, useState } from "react";
import { useRequireSession } from "@/components/shell/use-require-session";
import { Neighbours } from "@/components/tasks/list-links";
import { StateBadges } from "@/components/tasks/state-badges";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import { sheetOf } from "@/lib/client/sheet-of";
import { TopBar } from "@/components/workspace/top-bar";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { useApi } from "@/lib/client/queries";
import type { Material } from "@/lib/contracts/passes";
import type { TaskView } from "@/lib/contracts/tasks";
import { AdjudicationView } from "./adjudication-view";
import type { Inspection } from "./inspection";
import { LabelsView } from "./labels-view";

function Inspector({ task, material }: { task: TaskView; material: Material }): ReactNode {
  const sheet = useMemo(() => sheetOf(material), [material]);
  const [browsing, setBrowsing] = useState(false);
  const disputed = task.state === "adjudication" && !task.detail?.copyOf;
  const label = browsing ? "Back to the adjudication" : "All labels";
  const toggle = (): void => setBrowsing(!browsing);
  useShortcuts([
    { id: "inspect.browse", keys: ["l"], label, group: "Workspace", enabled: disputed, run: toggle },
  ]);

  const frame: Inspection["frame"] = {
    material,
    wide: true,
    taskId: task.id,
    backHref: `/projects/${task.project}/${disputed ? "inbox" : `tasks/${task.id}`}`,
    title: (
      <>
        {material.project.name}
        <StateBadges state={task.state} audit={task.audit} />
        <span className="truncate font-mono text-xs font-normal text-muted">{task.trajectoryId}</span>
      </>
    ),
    actions: (
      <>
        {disputed && (
          <Button size="sm" variant="ghost" keys="L" onClick={toggle}>
            {label}
          </Button>
        )}
        <Neighbours slug={task.project} id={task.id} hrefOf={(id) => `/inspect/${id}`} />
      </>
    ),
  };
  const View = disputed && !browsing ? AdjudicationView : LabelsView;
  return <View sheet={sheet} frame={frame} usesForks={task.detail?.usesForks ?? false} />;
}

/** A lead's view of one task: its run and labels, or its adjudication. */
export function InspectPage({ id }: { id: string }): ReactNode {
  useRequireSession();
  const task = useApi("GET /tasks/{id}", { id });
  const run = useApi("GET /tasks/{id}/run", { id }, { refetchOnWindowFocus: false });
  if (task.data && run.data) return <Inspector task={task.data} material={run.data} />;
  return (
    <>
      <TopBar title="Inspect a task" backHref="/" />
      <main>
        <Loaded<unknown> query={task.data ? run : task}>{() => null}</Loaded>
      </main>
    </>
  );
}
