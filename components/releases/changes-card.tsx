import { keepPreviousData } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Equal, Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import type { ChangeKind } from "@/lib/contracts/releases";
import { number } from "@/lib/domain/wording";
import { ChangeRow } from "./change-row";

const PAGE = 25;

const KINDS: { kind: ChangeKind; label: string; none: string }[] = [
  { kind: "relabelled", label: "Relabelled", none: "No task was relabelled" },
  { kind: "added", label: "Added", none: "No task was added" },
  { kind: "removed", label: "Removed", none: "No task was removed" },
  { kind: "moved", label: "Moved goals", none: "No goal moved between splits" },
];

interface ChangesCardProps {
  id: string;
  base: string;
  counts: Record<ChangeKind, number>;
}

export function ChangesCard({ id, base, counts }: ChangesCardProps): ReactNode {
  const { rubric } = useProject();
  const first = KINDS.find(({ kind }) => counts[kind] > 0)?.kind ?? "relabelled";
  const [{ kind, offset }, show] = useState({ kind: first, offset: 0 });
  const [acknowledge, setAcknowledge] = useState(false);
  const query = useApi(
    "GET /releases/{id}/comparison",
    { id, base, kind, offset, limit: PAGE, acknowledge },
    { enabled: counts[kind] > 0, placeholderData: offset > 0 ? keepPreviousData : undefined },
  );

  function list(): ReactNode {
    if (counts[kind] === 0)
      return <EmptyState icon={Equal} title={KINDS.find((each) => each.kind === kind)?.none} />;
    if (codeOf(query.error) === "would-expose") {
      return (
        <EmptyState
          icon={Eye}
          title="Seeing these labels rules you out of their tasks"
          description={query.error?.message}
          action={<Button onClick={() => setAcknowledge(true)}>Show labels</Button>}
        />
      );
    }
    return (
      <Loaded query={query}>
        {({ changes }) => (
          <ul aria-label="Changes" aria-busy={query.isPlaceholderData} className="divide-y divide-line">
            {changes.map((change) => (
              <ChangeRow key={change.taskId} change={change} kind={kind} rubric={rubric} />
            ))}
          </ul>
        )}
      </Loaded>
    );
  }

  return (
    <Card flush>
      <div className="flex min-h-12 flex-wrap items-center justify-between gap-2 border-b px-4 py-2">
        <Segmented
          label="Kind of change"
          value={kind}
          onChange={(chosen) => show({ kind: chosen, offset: 0 })}
          options={KINDS.map((each) => ({
            value: each.kind,
            label: `${each.label} ${number(counts[each.kind])}`,
          }))}
        />
        {counts[kind] > PAGE && (
          <nav aria-label="Pages" className="flex items-center gap-1 text-[13px] text-muted tabular-nums">
            {number(offset + 1)}–{number(Math.min(offset + PAGE, counts[kind]))} of {number(counts[kind])}
            <IconButton
              label="Previous"
              size="sm"
              disabled={offset === 0}
              onClick={() => show({ kind, offset: offset - PAGE })}
            >
              <ChevronLeft />
            </IconButton>
            <IconButton
              label="Next"
              size="sm"
              disabled={offset + PAGE >= counts[kind]}
              onClick={() => show({ kind, offset: offset + PAGE })}
            >
              <ChevronRight />
            </IconButton>
          </nav>
        )}
      </div>
      {list()}
    </Card>
  );
}
