import { Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import { useAction } from "@/lib/client/queries";
import { contentsOf } from "@/lib/client/upload-report";
import type { SignalSummary } from "@/lib/contracts/predictions";
import { count, number } from "@/lib/domain/wording";

const KINDS = { labels: "Import", upload: "Upload", judge: "Judge", replay: "Replay" };

function DeleteSignal({ signal, onClose }: { signal: SignalSummary; onClose: () => void }): ReactNode {
  const { mutate, error, isPending } = useAction("DELETE /predictions/{id}", onClose);
  const withVersion = signal.kind === "judge" ? ", and so does this version of the judge" : "";
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Delete “${signal.name}”?`}
      description={
        signal.kind === "replay"
          ? `Its rollouts from ${count(signal.runs, "run")} go for good, with their effects and branches. Labels and gold stay as they are.`
          : `What it says of ${count(signal.runs, "run")} goes for good${withVersion}, and suggestions from it stop. Gold stays as it is, and still records any help that it had from this name.`
      }
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" pending={isPending} onClick={() => mutate({ id: signal.id })}>
            Delete
          </Button>
        </>
      }
    >
      {error && <FormError error={error} />}
    </Dialog>
  );
}

export function SignalList({ signals, more }: { signals: SignalSummary[]; more: ReactNode }): ReactNode {
  const { slug } = useProject();
  const [doomed, setDoomed] = useState<SignalSummary>();
  return (
    <Card
      flush
      title="In this project"
      actions={
        <ButtonLink size="sm" href={`/projects/${slug}/leaderboard`}>
          Compare with the gold
        </ButtonLink>
      }
    >
      <Table label="Signals" className="text-[13px]">
        <THead>
          <Tr>
            <Th>Name</Th>
            <Th>From</Th>
            <Th>Has</Th>
            <Th numeric>Runs</Th>
            <Th numeric>Failed</Th>
            <Th>Added</Th>
            <Th>
              <span className="sr-only">Actions</span>
            </Th>
          </Tr>
        </THead>
        <TBody>
          {signals.map((signal) => (
            <Tr key={signal.id}>
              <Td className="font-medium wrap-anywhere">
                {signal.kind === "labels" ? (
                  signal.name
                ) : (
                  <Link
                    href={`/projects/${slug}/${signal.kind === "replay" ? "forks?signalId" : "leaderboard?signal"}=${signal.id}`}
                    prefetch={false}
                    className="text-accent hover:underline"
                  >
                    {signal.name}
                  </Link>
                )}
              </Td>
              <Td className="text-muted">{KINDS[signal.kind]}</Td>
              <Td>
                <div className="flex flex-wrap gap-1">
                  {contentsOf(signal).map((part) => (
                    <Badge key={part}>{part}</Badge>
                  ))}
                </div>
              </Td>
              <Td numeric>{number(signal.runs)}</Td>
              <Td numeric className={signal.failed > 0 ? "font-medium text-warn" : "text-muted"}>
                {number(signal.failed)}
              </Td>
              <Td className="whitespace-nowrap text-muted">
                <TimeAgo date={signal.createdAt} />
              </Td>
              <Td className="w-0">
                {signal.kind !== "labels" && (
                  <IconButton size="sm" label={`Delete ${signal.name}`} onClick={() => setDoomed(signal)}>
                    <Trash2 />
                  </IconButton>
                )}
              </Td>
            </Tr>
          ))}
        </TBody>
      </Table>
      {more}
      {doomed && <DeleteSignal signal={doomed} onClose={() => setDoomed(undefined)} />}
    </Card>
  );
}
