import { Pause, Play, RotateCw, Square } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { Form, FormError, messageOf } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/lib/client/queries";
import type { JudgeRunView } from "@/lib/contracts/judges";
import { count, number } from "@/lib/domain/wording";

const MARGIN = 1.2;

interface GoOnDialogProps {
  run: JudgeRunView;
  move: "resume" | "retry";
  onClose(): void;
}

function GoOnDialog({ run, move, onClose }: GoOnDialogProps): ReactNode {
  const { id, total, done, failed, tokens, budget } = run;
  const form = useId();
  const request = useAction(`POST /judge-runs/{id}/${move}`, onClose);
  const left = total - done + (move === "retry" ? failed : 0);
  const needed = done > 0 ? Math.ceil((tokens / done) * left) : 0;
  const [proposed] = useState(Math.max(budget, Math.ceil((tokens + needed * MARGIN + 1) / 1000) * 1000));
  return (
    <Dialog
      open
      size="sm"
      onOpenChange={onClose}
      title={move === "retry" ? `Retry ${count(failed, "failure")}` : "Resume the run"}
      description={`It has used ${number(tokens)} of ${count(budget, "token")}.${
        needed > 0 ? ` At that rate, ${count(left, "more judgment")} would take ${number(needed)}.` : ""
      }`}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" pending={request.isPending}>
            {move === "retry" ? "Retry" : "Resume"}
          </Button>
        </>
      }
    >
      <Form id={form} onSubmit={(text) => request.mutate({ id, budget: Number(text("budget")) })}>
        <FormError error={request.error} />
        <Field label="Token budget" hint="For the whole run, with what it has used.">
          <Input
            name="budget"
            type="number"
            required
            min={tokens + 1}
            max={1e12}
            defaultValue={tokens + needed < budget ? budget : proposed}
          />
        </Field>
      </Form>
    </Dialog>
  );
}

export function RunActions({ run }: { run: JudgeRunView }): ReactNode {
  const { slug } = useProject();
  const { id, status, scope, done, failed } = run;
  const [dialog, setDialog] = useState<"resume" | "retry" | "cancel">();
  const close = (): void => setDialog(undefined);
  const pause = useAction("POST /judge-runs/{id}/pause");
  const cancel = useAction("POST /judge-runs/{id}/cancel", close);
  const running = status === "running";
  return (
    <>
      {failed > 0 && !running && (
        <Button size="sm" onClick={() => setDialog("retry")}>
          <RotateCw /> Retry failures
        </Button>
      )}
      {(running || status === "paused") && (
        <>
          <Button
            size="sm"
            pending={pause.isPending}
            onClick={() =>
              running
                ? pause.mutate({ id }, { onError: (error) => toast.error(messageOf(error)) })
                : setDialog("resume")
            }
          >
            {running ? <Pause /> : <Play />} {running ? "Pause" : "Resume"}
          </Button>
          <Button size="sm" onClick={() => setDialog("cancel")}>
            <Square /> Cancel run
          </Button>
        </>
      )}
      {done > 0 && scope !== "unlabelled" && (
        <ButtonLink
          size="sm"
          variant={status === "done" ? "primary" : "secondary"}
          href={`/projects/${slug}/leaderboard?split=${scope}`}
        >
          See the leaderboard
        </ButtonLink>
      )}
      {(dialog === "resume" || dialog === "retry") && <GoOnDialog run={run} move={dialog} onClose={close} />}
      {dialog === "cancel" && (
        <ConfirmDialog
          danger
          title="End this run?"
          description="What it has judged stays. A later run of the same version judges only the rest."
          action="End the run"
          request={cancel}
          onConfirm={() => cancel.mutate({ id })}
          onClose={close}
        />
      )}
    </>
  );
}
