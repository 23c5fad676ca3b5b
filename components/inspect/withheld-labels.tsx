import type { UseQueryResult } from "@tanstack/react-query";
import { Eye, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState, Loaded } from "@/components/ui/states";
import { ApiError } from "@/lib/client/api";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";

interface WithheldLabelsProps {
  query: UseQueryResult<unknown>;
  onAcknowledge(): void;
}

/** Stands in for labels that have not arrived: a warning to confirm, a refusal, or the wait. */
export function WithheldLabels({ query, onAcknowledge }: WithheldLabelsProps): ReactNode {
  const problem = query.error instanceof ApiError ? query.error.problem : undefined;
  const warned = problem?.code === "would-expose";
  // Not plain Enter: it cannot be taken back, and Enter has just approved the task before this one.
  useShortcuts([
    {
      id: "inspect.show",
      keys: ["y"],
      label: "Show labels",
      group: "Labels",
      enabled: warned,
      run: onAcknowledge,
    },
  ]);

  if (warned) {
    return (
      <EmptyState
        icon={Eye}
        title="Seeing the labels rules you out of this task"
        description={problem.detail}
        action={
          <Button variant="primary" keys="Y" onClick={onAcknowledge}>
            Show labels
          </Button>
        }
      />
    );
  }
  if (problem?.code === "blind") {
    return (
      <EmptyState
        icon={EyeOff}
        title="The labels are hidden from you for now"
        description={problem.detail}
        action={<ButtonLink href="/">Go to your work</ButtonLink>}
      />
    );
  }
  return <Loaded query={query}>{() => null}</Loaded>;
}
