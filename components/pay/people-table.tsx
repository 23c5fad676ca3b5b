import { type ReactNode, useState } from "react";
import { Person } from "@/components/accounts/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { ApiOutput } from "@/lib/client/api";
import type { Payee } from "@/lib/contracts/pay";
import { count, number } from "@/lib/domain/wording";
import { StatementDialog } from "./statement-dialog";
import { duration, money, WORK_NAMES } from "./words";

export type Payroll = ApiOutput<"GET /projects/{slug}/payroll">;

export function PeopleTable({ people, currency, total }: Payroll): ReactNode {
  const [opened, setOpened] = useState<Payee | null>(null);
  return (
    <>
      <Table label="Pay by person">
        <THead>
          <Tr>
            <Th>Person</Th>
            <Th>Approved tasks</Th>
            {["Steps", "Active time", "Hourly rate", "Amount"].map((heading) => (
              <Th key={heading} numeric>
                {heading}
              </Th>
            ))}
            <Th>
              <span className="sr-only">Statement</span>
            </Th>
          </Tr>
        </THead>
        <TBody>
          {people.map(({ earnings, ...person }) => (
            <Tr key={person.id}>
              <Td>
                <div className="flex items-center gap-2">
                  <Person {...person} />
                  {!person.member && <Badge>Not a member</Badge>}
                </div>
              </Td>
              <Td className="text-[13px]">
                {earnings.roles.map(({ role, tasks }) => (
                  <p key={role}>{count(tasks, WORK_NAMES[role].toLowerCase())}</p>
                ))}
              </Td>
              <Td numeric>{number(earnings.steps)}</Td>
              <Td numeric className="whitespace-nowrap">
                {earnings.timedTasks > 0 ? (
                  duration(earnings.activeMs)
                ) : (
                  <span className="text-muted">–</span>
                )}
                {earnings.timedTasks > 0 && earnings.timedTasks < earnings.tasks && (
                  <p className="text-xs text-muted">
                    on {number(earnings.timedTasks)} of {number(earnings.tasks)}
                  </p>
                )}
              </Td>
              <Td numeric className="whitespace-nowrap">
                {earnings.hourly ? (
                  money(earnings.hourly, currency)
                ) : (
                  <span className="text-muted">
                    {earnings.unpriced === earnings.tasks ? "–" : "Time not measured"}
                  </span>
                )}
              </Td>
              <Td numeric className="font-medium whitespace-nowrap">
                {money(earnings.amount, currency)}
                {earnings.unpriced > 0 && (
                  <p className="text-xs font-normal text-warn">{number(earnings.unpriced)} with no rate</p>
                )}
              </Td>
              <Td numeric className="w-0">
                <Button
                  size="sm"
                  aria-label={`Statement of ${person.name}`}
                  onClick={() => setOpened(person)}
                >
                  Statement
                </Button>
              </Td>
            </Tr>
          ))}
        </TBody>
        <tfoot className="border-t font-semibold">
          <Tr>
            <Td colSpan={5}>Total</Td>
            <Td numeric>{money(total, currency)}</Td>
            <Td />
          </Tr>
        </tfoot>
      </Table>
      {opened && <StatementDialog person={opened} onClose={() => setOpened(null)} />}
    </>
  );
}
