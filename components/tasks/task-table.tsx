import Link from "next/link";
import type { ReactNode } from "react";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import type { TaskRow } from "@/lib/contracts/tasks";
import { StateBadges } from "./state-badges";
import { number } from "./wording";

export function TaskTable({ slug, tasks }: { slug: string; tasks: TaskRow[] }): ReactNode {
  return (
    <Table label="Tasks" className="min-w-4xl table-fixed">
      <THead>
        <Tr>
          <Th>Goal</Th>
          <Th className="w-36">Id</Th>
          <Th className="w-28">Policy</Th>
          <Th numeric className="w-16">
            Steps
          </Th>
          <Th className="w-52">State</Th>
          <Th className="w-28">Held by</Th>
          <Th className="w-32">Since</Th>
        </Tr>
      </THead>
      <TBody>
        {tasks.map((task) => (
          <Tr key={task.id}>
            <Td>
              <Link
                href={`/projects/${slug}/tasks/${task.id}`}
                prefetch={false}
                title={task.goal}
                className="block truncate py-1 hover:underline"
              >
                {task.goal || <span className="text-muted italic">No goal yet</span>}
              </Link>
            </Td>
            <Td title={task.trajectoryId} className="truncate font-mono text-xs text-muted">
              {task.trajectoryId}
            </Td>
            <Td title={task.policy ?? undefined} className="truncate text-muted">
              {task.policy}
            </Td>
            <Td numeric>{number(task.stepCount)}</Td>
            <Td>
              <StateBadges state={task.state} audit={task.audit} />
            </Td>
            <Td className="truncate">{task.holder?.name}</Td>
            <Td className="whitespace-nowrap text-muted">
              <TimeAgo date={task.stateSince} />
            </Td>
          </Tr>
        ))}
      </TBody>
    </Table>
  );
}
