import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { type PolicyName as Name, policyTitle } from "@/lib/domain/agents/names";

export function PolicyName({ policy }: { policy: Name }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5" title={policyTitle(policy)}>
      <span className="truncate font-medium">{policyTitle({ ...policy, version: null })}</span>
      {policy.version !== null && (
        <Badge>
          {/* A bare number would read as a count. */}
          <span className="max-w-28 truncate">{policy.version.replace(/^\d+(\.\d+)*$/, "v$&")}</span>
        </Badge>
      )}
    </span>
  );
}
