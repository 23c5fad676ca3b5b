import type { ReactNode } from "react";
import type { DetailedTask } from "@/components/tasks/detail";
import { Card } from "@/components/ui/card";
import { TrustSelect } from "./trust-select";

export function TaskTrust({ task }: { task: DetailedTask }): ReactNode {
  return (
    <Card title="Trusted for">
      <TrustSelect
        slug={task.project}
        taskId={task.id}
        use={task.detail.trustedFor}
        label="Trusted for"
        className="w-full"
      />
      <p className="mt-2 text-[13px] text-muted">
        People get copies of a trusted task, and are marked against its gold.
      </p>
    </Card>
  );
}
