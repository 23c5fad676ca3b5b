import { Pause, Play, Square } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { Form, FormError, messageOf } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { JobBadge, Meter } from "@/components/ui/job-status";
import { Notice } from "@/components/ui/notice";
import { TimeAgo } from "@/components/ui/time-ago";
import { useAction } from "@/lib/client/queries";
import type { ForkJobView } from "@/lib/contracts/forks";
import { costOf, NOT_STARTED } from "@/lib/domain/forks/plan";
import { count, number } from "@/lib/domain/wording";

export const isOpen = ({ status }: ForkJobView): boolean => status === "running" || status === "paused";

function ResumeDialog({ job, onClose }: { job: ForkJobView; onClose(): void }): ReactNode {
  const { id, steps, done, budget } = job;
  const calls = job.calls ?? budget;
  const form = useId();
  const resume = useAction("POST /fork-jobs/{id}/resume", onClose);
  const needed = (steps - done) * costOf(NOT_STARTED, job);
  return (
    <Dialog
      open
      size="sm"
      onOpenChange={onClose}
      title="Resume the job"
      description={`What is left, ${count(steps - done, "step")}, takes up to about ${count(needed, "call")}.`}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" pending={resume.isPending}>
            Resume
          </Button>
        </>
      }
    >
      <Form id={form} onSubmit={(text) => resume.mutate({ id, budget: Number(text("budget")) })}>
        <FormError error={resume.error} />
        <Field
          label="Budget in calls"
          hint={`For the whole job, with those that it has made. It is now ${number(budget)}.`}
        >
          <Input
            name="budget"
            type="number"
            required
            min={1}
            max={2e9}
            defaultValue={calls < budget ? budget : calls + needed}
          />
        </Field>
      </Form>
    </Dialog>
  );
}

export function JobRow({ job }: { job: ForkJobView }): ReactNode {
  const { id, signal, status, reason, factual, alternatives, rollouts, steps, done, calls, budget } = job;
  const [dialog, setDialog] = useState<"resume" | "cancel">();
  const close = (): void => setDialog(undefined);
  const pause = useAction("POST /fork-jobs/{id}/pause");
  const cancel = useAction("POST /fork-jobs/{id}/cancel", close);
  return (
    <li className="space-y-3 px-4 py-2.5">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <JobBadge status={status} />
        <p className="flex-1 text-[13px] text-muted">
          <span className="text-sm font-medium text-ink">{signal}</span>
          {` · ${count(factual, "recorded rollout")}, ${count(alternatives, "alternative")} × ${rollouts} · `}
          <TimeAgo date={job.createdAt} />
        </p>
        {!isOpen(job) && (
          <p className="text-[13px] text-muted tabular-nums">
            {number(done)} of {count(steps, "step")}
            {calls !== null && ` · ${count(calls, "call")}`}
          </p>
        )}
        {status === "running" && (
          <Button
            size="sm"
            pending={pause.isPending}
            onClick={() => pause.mutate({ id }, { onError: (error) => toast.error(messageOf(error)) })}
          >
            <Pause /> Pause
          </Button>
        )}
        {status === "paused" && (
          <Button size="sm" onClick={() => setDialog("resume")}>
            <Play /> Resume
          </Button>
        )}
        {isOpen(job) && (
          <Button size="sm" onClick={() => setDialog("cancel")}>
            <Square /> Cancel job
          </Button>
        )}
      </div>
      {reason && <Notice tone="warn">{reason}</Notice>}
      {isOpen(job) && (
        <div className="grid gap-x-8 gap-y-3 sm:grid-cols-2">
          <Meter label="Steps" value={done} max={steps}>
            {number(done)} of {number(steps)}
          </Meter>
          <Meter label="Calls" value={calls ?? 0} max={budget}>
            {calls === null ? "Hidden while you label" : `${number(calls)} of ${number(budget)}`}
          </Meter>
        </div>
      )}
      {dialog === "resume" && <ResumeDialog job={job} onClose={close} />}
      {dialog === "cancel" && (
        <ConfirmDialog
          danger
          title="End this job?"
          description="Its rollouts stay. A step that it has begun counts as failed until you fork it again, which asks only for the rest."
          action="End the job"
          request={cancel}
          onConfirm={() => cancel.mutate({ id })}
          onClose={close}
        />
      )}
    </li>
  );
}
