import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { count, number } from "@/lib/domain/wording";
import type { Adoption } from "./use-adoption";

export function AdoptionStatus({ status, error, adopted, total, leftOut }: Adoption): ReactNode {
  const { slug } = useProject();
  if (status === "pending") {
    return (
      <div className="space-y-2">
        <p role="status" className="text-[13px] text-muted tabular-nums">
          Adopted {number(adopted)} of {count(total, "run")}. Keep this page open.
        </p>
        <Progress label="Adoption" value={adopted} max={total} />
      </div>
    );
  }
  if (error) {
    return (
      <Notice tone="error" title="The adoption stopped">
        {error.message} What was adopted stays gold. Adopt again to carry on.
      </Notice>
    );
  }
  return (
    <Notice
      tone={adopted > 0 ? "success" : "info"}
      action={
        adopted > 0 && (
          <ButtonLink size="sm" href={`/projects/${slug}/tasks?state=approved`}>
            See the gold tasks
          </ButtonLink>
        )
      }
    >
      {count(adopted, "run")} became gold.
      {leftOut > 0 && ` ${count(leftOut, "label")} did not fit the rubric and stayed in the set.`}
    </Notice>
  );
}
