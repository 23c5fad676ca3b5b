import { Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { messageOf } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { codeOf } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import type { ImportView } from "@/lib/contracts/imports";
import { count } from "@/lib/domain/wording";

function UndoDialog({
  job: { id, name, summary },
  onClose,
}: {
  job: ImportView;
  onClose(): void;
}): ReactNode {
  const { mutate, isPending, error } = useAction("POST /imports/{id}/undo", onClose);
  const refusal = codeOf(error);
  const takeBack = refusal === "claimed";
  const removes =
    summary.added > 0
      ? `${count(summary.added, "run")}, with the goals, images and imported labels that nothing else uses`
      : "the labels that it added to runs of earlier imports";
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Undo the import of ${name}?`}
      description={`This removes ${removes}. You can import the same files again.`}
      footer={
        <>
          <Button onClick={onClose}>Keep it</Button>
          {refusal !== "labelled" && (
            <Button variant="danger" pending={isPending} onClick={() => mutate({ id, takeBack })}>
              {takeBack ? "Take them back and undo" : "Undo import"}
            </Button>
          )}
        </>
      }
    >
      {error && <Notice tone={takeBack ? "warn" : "error"}>{messageOf(error)}</Notice>}
    </Dialog>
  );
}

export function UndoImport({ job }: { job: ImportView }): ReactNode {
  const [asking, setAsking] = useState(false);
  if (job.status === "undone" || job.summary.added + job.summary.labelled === 0) return null;
  return (
    <>
      <Button variant="ghost" className="ml-auto" onClick={() => setAsking(true)}>
        <Undo2 /> Undo
      </Button>
      {asking && <UndoDialog job={job} onClose={() => setAsking(false)} />}
    </>
  );
}
