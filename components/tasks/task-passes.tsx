import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import type { PassStatus } from "@/lib/domain/workflow/states";
import type { TaskDetail } from "./detail";
import { ROLE_NAMES } from "./wording";

const STATUSES: Record<PassStatus, [label: string, tone: BadgeTone]> = {
  reserved: ["Reserved", "neutral"],
  open: ["Labeling", "neutral"],
  submitted: ["Submitted", "good"],
  rework: ["In rework", "accent"],
  comparing: ["Comparing", "neutral"],
  lapsed: ["Never started", "plain"],
  expired: ["Claim ran out", "plain"],
  skipped: ["Skipped", "plain"],
  released: ["Taken back", "plain"],
  superseded: ["Set aside", "plain"],
};

export function TaskPasses({ passes }: Pick<TaskDetail, "passes">): ReactNode {
  if (passes.length === 0) return <Card title="People" description="Nobody has labelled this task here." />;
  return (
    <Card title="People" flush>
      <Table label="People">
        <THead>
          <Tr>
            <Th>Person</Th>
            <Th>Role</Th>
            <Th>Status</Th>
            <Th>Due</Th>
          </Tr>
        </THead>
        <TBody>
          {passes.map(({ person, role, status, dueAt }) => (
            <Tr key={person.id}>
              <Td className="font-medium wrap-anywhere">{person.name}</Td>
              <Td>{ROLE_NAMES[role]}</Td>
              <Td>
                <Badge tone={STATUSES[status][1]}>{STATUSES[status][0]}</Badge>
              </Td>
              <Td className="text-muted">{dueAt && <TimeAgo date={dueAt} />}</Td>
            </Tr>
          ))}
        </TBody>
      </Table>
    </Card>
  );
}
