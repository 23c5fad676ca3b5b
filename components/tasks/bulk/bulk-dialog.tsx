"use client";

import { useQuery } from "@tanstack/react-query";
import { type FormEvent, type ReactNode, useId } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Loaded, Skeleton } from "@/components/ui/states";
import { api, type ApiInput } from "@/lib/client/api";
import { count } from "@/lib/domain/wording";
import { countSkipped } from "@/lib/domain/workflow/skipped";
import { PriorityInput } from "../priority-input";
import { BulkReport, SkippedList } from "./bulk-report";
import { MemberField } from "./member-field";
import { useBulkRun } from "./use-bulk-run";
import { BULK_WORDS, describeLosses } from "./words";

const PREVIEW = "POST /projects/{slug}/tasks/bulk/preview";
export type BulkRequest = ApiInput<typeof PREVIEW>;

interface BulkDialogProps {
  request: BulkRequest;
  onClose(acted: boolean): void;
}

/** Says what an action would do and lose, shows it under way, and then what came of it. */
export function BulkDialog({ request, onClose }: BulkDialogProps): ReactNode {
  const { slug, action } = request;
  const words = BULK_WORDS[action];
  const form = useId();
  const { run, start, stop } = useBulkRun();
  const preview = useQuery({
    queryKey: [PREVIEW, request],
    queryFn: ({ signal }) => api(PREVIEW, request, { signal }),
    enabled: !run,
    gcTime: 0,
  });
  const { tasks = 0, skipped = [], losses } = preview.data ?? {};
  const lost = losses ? describeLosses(losses) : [];
  const running = run?.status === "running";
  const close = (): void => (running ? stop() : onClose(run !== null));

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const result = await start({
      ...request,
      ...(action === "prioritise" && { priority: Number(fields.get("priority")) }),
      ...(action === "reassign" && { userId: String(fields.get("userId")) }),
    });
    if (result.status !== "finished" || result.skipped.length > 0) return;
    toast.success(`${words.done} ${count(result.done, "task")}`);
    onClose(true);
  }

  return (
    <Dialog
      open
      onOpenChange={close}
      title={words.label}
      description={words.explanation}
      footer={
        <>
          <Button onClick={close}>{running ? "Stop" : run ? "Done" : "Cancel"}</Button>
          {!run && (
            <Button
              type="submit"
              form={form}
              variant={lost.length > 0 ? "danger" : "primary"}
              disabled={tasks === 0}
            >
              {words.label}
            </Button>
          )}
        </>
      }
    >
      {run ? (
        <BulkReport run={run} verb={words.done} total={tasks + countSkipped(skipped)} />
      ) : (
        <form id={form} className="space-y-3" onSubmit={submit}>
          {action === "prioritise" && (
            <Field label="Priority">
              <PriorityInput name="priority" defaultValue={1} onFocus={({ target }) => target.select()} />
            </Field>
          )}
          {action === "reassign" && <MemberField slug={slug} />}
          <Loaded query={preview} skeleton={<Skeleton className="h-5 w-1/2" />}>
            {() => (
              <p>
                This applies to {tasks > 0 ? <strong>{count(tasks, "task")}</strong> : "none of these tasks"}.
              </p>
            )}
          </Loaded>
          {lost.length > 0 && (
            <Notice
              tone="warn"
              title={action === "reassign" ? "The most that can be lost" : "What will be lost"}
            >
              {lost.map((line) => (
                <p key={line}>{line}</p>
              ))}
            </Notice>
          )}
          {request.acknowledge && (
            <Notice tone="warn">
              You will never be given a blind pass on any task that matches this filter.
            </Notice>
          )}
          <SkippedList title="Will be left as they are" skipped={skipped} />
        </form>
      )}
    </Dialog>
  );
}
