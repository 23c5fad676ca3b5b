"use client";

import { Dices } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import { useAction } from "@/lib/client/queries";
import type { Audits } from "@/lib/contracts/reports";
import { count, number } from "@/lib/domain/wording";
import { percent } from "./format";

export function AuditCard({
  slug,
  oneIn,
  audits,
}: {
  slug: string;
  oneIn: number;
  audits: Audits;
}): ReactNode {
  const draw = useAction("POST /projects/{slug}/audit-draws", ({ pool, drawn }) =>
    toast.success(`Drew ${count(drawn, "audit")} from ${count(pool, "approval")}`),
  );
  const counts: [string, number][] = [
    ["Agree", audits.agree],
    ["Disagree", audits.disagree],
    ["In progress", audits.auditing],
    ["Waiting", audits.waiting],
    ["Not yet in a draw", audits.undrawn],
  ];
  return (
    <Card
      flush
      title="Audits"
      description={
        oneIn > 0
          ? `${oneIn === 1 ? "Every approval is" : `One approval in ${oneIn} is drawn at random,`} labelled blind again and compared with gold.`
          : "Audits are turned off in the settings."
      }
      actions={
        <Button
          size="sm"
          disabled={audits.undrawn === 0 || oneIn === 0}
          pending={draw.isPending}
          onClick={() => draw.mutate({ slug }, { onError: (error) => toast.error(error.message) })}
        >
          <Dices />
          Draw from the remainder
        </Button>
      }
    >
      <dl className="flex flex-wrap gap-x-10 gap-y-3 p-4">
        <div className="mr-auto">
          <dt className="text-xs text-muted">Agree with gold</dt>
          <Rate {...audits.rate} />
        </div>
        {counts.map(([label, value]) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="text-lg font-semibold tabular-nums">{number(value)}</dd>
          </div>
        ))}
      </dl>
      {audits.latest.length > 0 && <Latest slug={slug} latest={audits.latest} />}
    </Card>
  );
}

function Rate({ value, low, high, reason, n }: Audits["rate"]): ReactNode {
  const interval =
    low !== null && high !== null ? `95% interval ${percent(low)} to ${percent(high)}` : reason;
  return (
    <dd className="flex flex-wrap items-baseline gap-x-2">
      <span className={value === null ? "text-lg text-muted" : "text-lg font-semibold tabular-nums"}>
        {value === null ? "Undefined" : percent(value)}
      </span>
      <span className="text-xs text-muted">
        n = {number(n)} · {interval}
      </span>
    </dd>
  );
}

function Latest({ slug, latest }: { slug: string; latest: Audits["latest"] }): ReactNode {
  return (
    <Table label="Latest audits" className="border-t">
      <THead>
        <Tr>
          <Th>Latest audits</Th>
          <Th>Auditor</Th>
          <Th>Result</Th>
          <Th numeric>Answers that differ</Th>
          <Th numeric>When</Th>
        </Tr>
      </THead>
      <TBody>
        {latest.map(({ taskId, trajectoryId, auditor, decision, differing, compared, at }) => (
          <Tr key={`${taskId} ${at}`}>
            <Td>
              <Link
                href={`/projects/${slug}/tasks/${taskId}`}
                prefetch={false}
                className="block max-w-80 truncate font-medium hover:underline"
              >
                {trajectoryId}
              </Link>
            </Td>
            <Td>{auditor}</Td>
            <Td>
              {decision === "agree" ? <Badge tone="good">Agree</Badge> : <Badge tone="bad">Disagree</Badge>}
            </Td>
            <Td numeric>
              {number(differing)} of {number(compared)}
            </Td>
            <Td numeric className="text-muted">
              <TimeAgo date={at} />
            </Td>
          </Tr>
        ))}
      </TBody>
    </Table>
  );
}
