import type { ReactNode } from "react";
import type { RunStatus } from "@/lib/domain/judges/terms";
import { Badge, type BadgeTone } from "./badge";
import { Progress } from "./progress";

const STATUSES: Record<RunStatus, { label: string; tone: BadgeTone }> = {
  running: { label: "Running", tone: "accent" },
  paused: { label: "Paused", tone: "warn" },
  done: { label: "Done", tone: "good" },
  cancelled: { label: "Cancelled", tone: "plain" },
};

/** How often to read these runs again. Calls under way still land after a pause. */
export function refreshFor(runs: ({ status: RunStatus } | null)[]): number | false {
  const any = (status: RunStatus): boolean => runs.some((run) => run?.status === status);
  return any("running") ? 1000 : any("paused") && 5000;
}

export function Meter(props: { label: string; value: number; max: number; children: ReactNode }): ReactNode {
  const { children, ...bar } = props;
  return (
    <div className="space-y-1.5">
      <p className="flex justify-between gap-4 text-[13px]">
        <span className="text-muted">{bar.label}</span>
        <span className="tabular-nums">{children}</span>
      </p>
      <Progress {...bar} />
    </div>
  );
}

export function JobBadge({ status }: { status: RunStatus }): ReactNode {
  return (
    <span role="status" className="flex">
      <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
    </span>
  );
}
