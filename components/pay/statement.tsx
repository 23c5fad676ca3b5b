import { ReceiptText } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { PageTurner } from "@/components/ui/page-turner";
import { EmptyState } from "@/components/ui/states";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { Statement as Data } from "@/lib/contracts/pay";
import { count, number } from "@/lib/domain/wording";
import { duration, moment, money, rateWords, WORK_NAMES } from "./words";

function Figure({ name, value, children }: { name: string; value: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-xs text-muted">{name}</dt>
      <dd className="text-xl/8 font-semibold tracking-tight tabular-nums">{value}</dd>
      <dd className="text-xs text-muted">{children}</dd>
    </div>
  );
}

function Figures({ earnings, currency }: Data): ReactNode {
  const { tasks, steps, unpriced, timedTasks, activeMs, hourly, roles } = earnings;
  const timed =
    timedTasks < tasks ? `On ${number(timedTasks)} of ${count(tasks, "task")}` : "Breaks left out";
  return (
    <dl className="grid grid-cols-2 gap-4 border-b p-4 md:grid-cols-4">
      <Figure name="Earned" value={money(earnings.amount, currency)}>
        {unpriced > 0
          ? `${count(unpriced, "task")} with no rate yet`
          : roles
              .map(({ role, amount }) =>
                roles.length > 1 ? `${WORK_NAMES[role]} ${money(amount, currency)}` : WORK_NAMES[role],
              )
              .join(" · ")}
      </Figure>
      <Figure name="Approved tasks" value={number(tasks)}>
        {count(steps, "step")}
      </Figure>
      <Figure name="Active time" value={timedTasks > 0 ? duration(activeMs) : "–"}>
        {timedTasks > 0 ? timed : unpriced > 0 ? "Counted on tasks with a rate" : "Not measured"}
      </Figure>
      <Figure name="Hourly rate" value={hourly ? money(hourly, currency) : "–"}>
        {hourly ? "Pay over active time, rework included" : "It needs a rate and measured time"}
      </Figure>
    </dl>
  );
}

interface StatementProps {
  statement: Data;
  page: number;
  onTurn(page: number): void;
  /** Where a lead can open the tasks. */
  tasksPath?: string;
}

export function Statement({ statement, page, onTurn, tasksPath }: StatementProps): ReactNode {
  const { earnings, lines, pages, currency, period } = statement;
  if (earnings.tasks === 0) {
    return (
      <EmptyState
        icon={ReceiptText}
        title={period ? "Nothing was earned in this period" : "Nothing approved in this period yet"}
        description={!period && "A task appears here once it is approved."}
      />
    );
  }
  return (
    <>
      <Figures {...statement} />
      <Table label="Approved tasks">
        <THead>
          <Tr>
            <Th>Task</Th>
            <Th>Work</Th>
            <Th>Approved</Th>
            {["Steps", "Active time", "Rate", "Amount"].map((heading) => (
              <Th key={heading} numeric>
                {heading}
              </Th>
            ))}
          </Tr>
        </THead>
        <TBody className="whitespace-nowrap">
          {lines.map(({ taskId, trajectoryId, role, approvedAt, steps, activeMs, rate, amount }) => (
            <Tr key={taskId}>
              <Td className="max-w-72 truncate font-mono text-xs" title={trajectoryId}>
                {tasksPath ? (
                  <Link href={`${tasksPath}/${taskId}`} prefetch={false} className="hover:underline">
                    {trajectoryId}
                  </Link>
                ) : (
                  trajectoryId
                )}
              </Td>
              <Td>{WORK_NAMES[role]}</Td>
              <Td className="text-muted">{moment(approvedAt)}</Td>
              <Td numeric>{number(steps)}</Td>
              <Td numeric className="text-muted">
                {activeMs === null ? "Not measured" : duration(activeMs)}
              </Td>
              <Td numeric className="text-muted">
                {rate ? rateWords(rate, currency) : <Badge tone="warn">No rate yet</Badge>}
              </Td>
              <Td numeric className="font-medium">
                {amount ? money(amount, currency) : "–"}
              </Td>
            </Tr>
          ))}
        </TBody>
      </Table>
      <PageTurner page={page} pages={pages} onTurn={onTurn} />
    </>
  );
}
