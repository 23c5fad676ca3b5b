import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { LabelMark } from "@/components/ui/label-mark";
import { RunViewer, type RunViewerProps } from "@/components/viewer/run-viewer";
import { api } from "@/lib/client/api";
import type { RailLabel } from "./rail/threads";

/** How a label came about, where that is more than "it was marked". */
export function originOf({ origin, root }: RailLabel): string | undefined {
  const from = `step ${(root ?? 0) + 1}`;
  if (origin === "root") return "Root error";
  if (origin === "inherited") return `Inherited from ${from}`;
  if (origin === "carried") return `Carried from ${from}`;
  return origin === "recovered" ? `Recovers from ${from}` : undefined;
}

type TaskViewerProps = Omit<RunViewerProps, "loadStep" | "searchClipped" | "stepBadge"> & {
  taskId: string;
  labels: RailLabel[];
};

export function TaskViewer({ taskId: id, labels, ...viewer }: TaskViewerProps): ReactNode {
  function stepBadge(step: number): ReactNode {
    const resolved = labels[step];
    if (!resolved || resolved.label === null) return null;
    const origin = originOf(resolved);
    return (
      <>
        <LabelMark value={resolved.label} inherited={resolved.origin === "inherited"} />
        {origin && <Badge tone={resolved.label === 1 ? "good" : "bad"}>{origin}</Badge>}
      </>
    );
  }
  return (
    <RunViewer
      {...viewer}
      stepBadge={stepBadge}
      loadStep={(index) => api("GET /tasks/{id}/steps/{index}", { id, index: String(index) })}
      searchClipped={async (text) => (await api("GET /tasks/{id}/search", { id, text })).matches}
    />
  );
}
