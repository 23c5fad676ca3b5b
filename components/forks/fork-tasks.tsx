import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { useApi } from "@/lib/client/queries";
import type { ForkChoice } from "@/lib/contracts/forks";
import { SampleDialog } from "./sample-dialog";

/** The task explorer's action, in a project that has an environment. */
export function ForkTasks({ choice }: { choice: ForkChoice }): ReactNode {
  const { slug } = useProject();
  const router = useRouter();
  const [open, setOpen] = useState(false);
  if (!useApi("GET /projects/{slug}/fork-jobs", { slug, limit: 1 }).data?.environment) return null;
  return (
    <>
      <Button size="sm" onClick={() => setOpen(true)}>
        Fork
      </Button>
      {open && (
        <SampleDialog
          picked={choice}
          onStarted={({ signalId }) => router.push(`/projects/${slug}/forks?signal=${signalId}`)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
