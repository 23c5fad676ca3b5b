import { RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import type { ForkChoice, ForkedStepRow } from "@/lib/contracts/forks";
import { count } from "@/lib/domain/wording";
import { ForkDialog } from "./fork-dialog";

/** Tries the failed ones among these steps again, in their own signal. */
export function ForkFailed({ steps, signal }: { steps: ForkedStepRow[]; signal?: string }): ReactNode {
  const { slug } = useProject();
  // Held while the dialog is open, as a running job changes the rows.
  const [choice, setChoice] = useState<ForkChoice>();
  const failed = steps.flatMap(({ status, taskId, step }) => (status === "failed" ? { taskId, step } : []));
  return (
    <>
      {failed.length > 0 && (
        <Button onClick={() => setChoice({ steps: failed })}>
          <RotateCw /> Fork {count(failed.length, "failed step")} again
        </Button>
      )}
      {choice && (
        <ForkDialog
          slug={slug}
          title="Fork the failed steps again"
          choice={choice}
          into={signal}
          onClose={() => setChoice(undefined)}
        />
      )}
    </>
  );
}
