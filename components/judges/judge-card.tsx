import { Ellipsis, FileText, History, Pencil, Play, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { refreshFor } from "@/components/ui/job-status";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { MorePages } from "@/components/ui/more-pages";
import { Loaded } from "@/components/ui/states";
import { usePages } from "@/lib/client/pages";
import { useAction } from "@/lib/client/queries";
import type { JudgeView } from "@/lib/contracts/judges";
import type { ModelChoice } from "@/lib/contracts/models";
import { count } from "@/lib/domain/wording";
import { JudgeDialog } from "./judge-dialog";
import { PromptDialog } from "./prompt-dialog";
import { RunProgress } from "./run-progress";
import { StartDialog } from "./start-dialog";
import { times } from "./words";

function RunsDialog({ judge: { id, name }, onClose }: { judge: JudgeView; onClose(): void }): ReactNode {
  const query = usePages(
    "GET /judges/{id}/runs",
    { id },
    { refetchInterval: (pages) => refreshFor(pages.flatMap(({ runs }) => runs)) },
  );
  return (
    <Dialog open size="lg" onOpenChange={onClose} title={`History of ${name}`}>
      <Loaded query={query}>
        {(pages) => (
          <div className="divide-y *:py-4 *:first:pt-0 *:last:pb-0">
            {pages.flatMap(({ runs }) => runs.map((run) => <RunProgress key={run.id} run={run} />))}
          </div>
        )}
      </Loaded>
      <MorePages query={query} />
    </Dialog>
  );
}

interface JudgeCardProps {
  judge: JudgeView;
  models: ModelChoice[];
  /** How often any of the project's judges was run on the held-back split. */
  heldBack: number;
  hasChecks: boolean;
}

export function JudgeCard({ judge, models, heldBack, hasChecks }: JudgeCardProps): ReactNode {
  const { id, name, endpoint, version, changed, run } = judge;
  const [dialog, setDialog] = useState<"edit" | "prompt" | "start" | "runs" | "delete">();
  const close = (): void => setDialog(undefined);
  const remove = useAction("DELETE /judges/{id}", close);
  const open = run?.status === "running" || run?.status === "paused";
  return (
    <>
      <Card
        aria-label={name}
        title={
          <span className="flex flex-wrap items-center gap-2">
            {name}
            {version && <Badge>Version {version.number}</Badge>}
            {judge.probes > 0 && <Badge>Up to {count(judge.probes, "probe")} a run</Badge>}
            {version && endpoint && changed && <Badge tone="accent">Changed since it last ran</Badge>}
            {!endpoint && <Badge tone="warn">Needs an endpoint</Badge>}
          </span>
        }
        description={`${endpoint ? `${endpoint.model} on ${endpoint.name}` : "Its endpoint was removed"} · ${
          judge.heldBack > 0 ? `Scored ${times(judge.heldBack)}` : "Not yet scored"
        } on the held-back split`}
        actions={
          <>
            <Button size="sm" disabled={models.length === 0} onClick={() => setDialog("edit")}>
              <Pencil /> Edit
            </Button>
            <Button size="sm" disabled={!endpoint && !version} onClick={() => setDialog("prompt")}>
              <FileText /> Prompt
            </Button>
            <Button size="sm" disabled={open || !endpoint} onClick={() => setDialog("start")}>
              <Play /> Start judging
            </Button>
            <Menu
              trigger={
                <IconButton size="sm" label={`Actions for ${name}`}>
                  <Ellipsis />
                </IconButton>
              }
            >
              <MenuItem disabled={!run} onSelect={() => setDialog("runs")}>
                <History /> History
              </MenuItem>
              <MenuSeparator />
              <MenuItem danger onSelect={() => setDialog("delete")}>
                <Trash2 /> Delete
              </MenuItem>
            </Menu>
          </>
        }
      >
        {run && <RunProgress run={run} />}
      </Card>
      {dialog === "edit" && (
        <JudgeDialog judge={judge} models={models} hasChecks={hasChecks} onClose={close} />
      )}
      {dialog === "prompt" && <PromptDialog judge={judge} onClose={close} />}
      {dialog === "start" && <StartDialog judge={judge} heldBack={heldBack} onClose={close} />}
      {dialog === "runs" && <RunsDialog judge={judge} onClose={close} />}
      {dialog === "delete" && (
        <ConfirmDialog
          danger
          title={`Delete ${name}?`}
          description="Its prompts and its history are deleted. What it judged stays, as signals."
          action="Delete judge"
          request={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={close}
        />
      )}
    </>
  );
}
