"use client";

import type { ReactNode } from "react";
import { FormError } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { describeImport, isBusy } from "@/lib/client/import-result";
import { useAction } from "@/lib/client/queries";
import type { ImportView } from "@/lib/contracts/imports";
import { count } from "@/lib/domain/wording";
import { ImportCard, type ShownImport } from "./import-card";
import { ImportNotices } from "./import-notices";
import { ImportStatus } from "./import-status";
import { NextSteps } from "./next-steps";
import { UndoImport } from "./undo-import";

function Running({ job: { id, summary } }: { job: ImportView }): ReactNode {
  const cancel = useAction("POST /imports/{id}/cancel");
  return (
    <>
      <div className="flex items-center justify-between gap-4">
        <p className="text-xs text-muted tabular-nums">{count(summary.added, "run")} added so far</p>
        <Button pending={cancel.isPending} onClick={() => cancel.mutate({ id })}>
          Cancel import
        </Button>
      </div>
      <FormError error={cancel.error} />
    </>
  );
}

export function ImportResult(shown: ShownImport): ReactNode {
  const { job } = shown;
  const busy = isBusy(job);
  const doing = job.status === "undoing" ? "Undoing" : "Importing";
  const [headline, ...rest] = busy
    ? [`${doing}.`, "You can leave this page; it carries on."]
    : describeImport(job);
  if (job.status === "cancelled") rest.push("Importing the same files again adds the rest.");
  return (
    <ImportCard {...shown} aria-label={`Import of ${job.name}`} actions={<ImportStatus job={job} />}>
      <div className="space-y-3 p-4">
        <p role="status">
          <span className="font-medium">{headline}</span> <span className="text-muted">{rest.join(" ")}</span>
        </p>
        {job.error && <Notice tone="error">{job.error}</Notice>}
        {busy ? (
          <>
            <Progress label={doing} value={job.progress || null} />
            {job.status !== "undoing" && <Running job={job} />}
          </>
        ) : (
          <div className="flex flex-wrap gap-2 empty:hidden">
            <NextSteps job={job} />
            <UndoImport job={job} />
          </div>
        )}
      </div>
      {!busy && job.status !== "undone" && <ImportNotices job={job} />}
    </ImportCard>
  );
}
