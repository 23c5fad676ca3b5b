"use client";

import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { FormError } from "@/components/accounts/form";
import { Button, IconButton } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { useAction } from "@/lib/client/queries";
import type { ImportSummary } from "@/lib/contracts/imports";
import { count } from "@/lib/domain/wording";
import { byGroup } from "./formats";
import { ImportCard, type ShownImport } from "./import-card";
import { ImportNotices } from "./import-notices";
import { ImportStatus } from "./import-status";
import { SampleRun } from "./sample-run";

function Counts({ summary }: { summary: ImportSummary }): ReactNode {
  const counts = [
    ["New runs", summary.added],
    ["New steps", summary.steps],
    ["Already there", summary.duplicates],
    ["Without a goal", summary.needsGoal],
    ["With labels", summary.labelled],
    ["Goals supplied", summary.goalsFound],
  ] as const;
  return (
    <dl className="grid grid-cols-3 gap-x-3 gap-y-2.5">
      {counts.slice(0, summary.goalsFound > 0 ? 6 : 5).map(([label, count]) => (
        <div key={label}>
          <dt className="text-xs text-muted">{label}</dt>
          <dd className={`text-lg/6 font-semibold tabular-nums ${count === 0 ? "text-muted" : ""}`}>
            {count.toLocaleString("en")}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function FormatChoice({ job: { id, format }, formats }: ShownImport): ReactNode {
  const again = useAction("POST /imports/{id}/preview");
  const chosen = (again.isPending ? again.variables.format : format) ?? "";
  const read = (as: string): void => again.mutate({ id, format: as || undefined });
  return (
    <>
      <Field label="Format">
        <div className="flex gap-2">
          <Select className="min-w-0 flex-1" value={chosen} onChange={({ target }) => read(target.value)}>
            <option value="">Detect automatically</option>
            {byGroup(formats).map(([group, members]) => (
              <optgroup key={group} label={group}>
                {members.map((each) => (
                  <option key={each.id} value={each.id}>
                    {each.title}
                  </option>
                ))}
              </optgroup>
            ))}
          </Select>
          <IconButton
            label="Preview again"
            variant="secondary"
            pending={again.isPending}
            onClick={() => read(chosen)}
          >
            <RotateCw />
          </IconButton>
        </div>
      </Field>
      <FormError error={again.error} />
    </>
  );
}

function standing({ added, duplicates }: ImportSummary, reading: boolean): string {
  if (reading) return "Reading the upload. You need not wait for the end to decide.";
  if (added + duplicates === 0) return "No run could be read.";
  if (added === 0) return "The project has all of these runs already.";
  return "Nothing is added until you import. A preview is kept for a day.";
}

export function ImportPreview({
  onDecided,
  ...shown
}: ShownImport & { onDecided(id: string): void }): ReactNode {
  const { job } = shown;
  const { id, summary } = job;
  const commit = useAction("POST /imports/{id}/commit", () => onDecided(id));
  const discard = useAction("POST /imports/{id}/discard");
  const reading = job.status === "previewing";
  const hasRuns = Object.keys(summary.formats).length > 0;
  return (
    <ImportCard
      {...shown}
      className="col-span-full"
      aria-label={`Preview of ${job.name}`}
      actions={
        <>
          <ImportStatus job={job} />
          <Button pending={discard.isPending} onClick={() => discard.mutate({ id })}>
            Discard
          </Button>
          <Button
            variant="primary"
            disabled={!reading && summary.added + summary.duplicates === 0}
            pending={commit.isPending}
            onClick={() => commit.mutate({ id })}
          >
            {reading || summary.added === 0 ? "Import" : `Import ${count(summary.added, "run")}`}
          </Button>
        </>
      }
    >
      <div className="grid lg:h-[clamp(30rem,100vh-18rem,48rem)] lg:grid-cols-[21rem_minmax(0,1fr)]">
        <div className="flex min-h-0 flex-col max-lg:border-b lg:border-r">
          <div className="space-y-3 p-4">
            <FormError error={commit.error ?? discard.error} />
            {job.error && <Notice tone="error">{job.error}</Notice>}
            <p role="status" className="text-[13px] text-muted">
              {standing(summary, reading)}
            </p>
            {reading && <Progress label="Reading" value={job.progress || null} />}
            {(reading || summary.added + summary.duplicates > 0) && <Counts summary={summary} />}
            <FormatChoice {...shown} />
          </div>
          <ImportNotices job={job} fill />
        </div>
        <div className="flex min-h-0 min-w-0 flex-col max-lg:h-136">
          <SampleRun key={job.format} id={id} hasRuns={hasRuns} reading={reading} />
        </div>
      </div>
    </ImportCard>
  );
}
