import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Segmented } from "@/components/ui/segmented";
import type { ForkChoice, ForkJobView } from "@/lib/contracts/forks";
import { MOST_FORKED_STEPS } from "@/lib/domain/forks/terms";
import { ForkDialog } from "./fork-dialog";
import { NumberFields } from "./number-fields";

const SAMPLE = {
  runs: { label: "Runs", min: 1, max: MOST_FORKED_STEPS },
  steps: { label: "Steps of each, at most", min: 1, max: MOST_FORKED_STEPS },
  seed: { label: "Seed", min: 0, max: 2e9 },
};

const SCOPES = [
  { value: "all", label: "Every step" },
  { value: "sample", label: "A sample" },
] as const;

interface SampleDialogProps {
  /** Tasks that the lead picked. Without them, a sample is taken from the whole project. */
  picked?: ForkChoice;
  onStarted(job: ForkJobView): void;
  onClose(): void;
}

export function SampleDialog({ picked, ...dialog }: SampleDialogProps): ReactNode {
  const { slug } = useProject();
  const [scope, setScope] = useState<"all" | "sample">(picked?.ids ? "all" : "sample");
  const [sample, setSample] = useState({ runs: 20, steps: 4, seed: 1 });
  const choice = { ...(picked ?? { filter: {} }), ...(scope === "sample" && { sample }) };
  return (
    <ForkDialog slug={slug} title={picked ? "Fork these tasks" : "Fork a sample"} choice={choice} {...dialog}>
      {picked && <Segmented label="Steps to fork" value={scope} onChange={setScope} options={SCOPES} />}
      {scope === "sample" && (
        <div className="space-y-1.5">
          <NumberFields specs={SAMPLE} value={sample} onChange={setSample} />
          <p className="text-xs text-muted">
            Spread evenly over policies, and over the agents of a run.
            {!picked && " To fork certain runs, select them in Tasks."}
          </p>
        </div>
      )}
    </ForkDialog>
  );
}
