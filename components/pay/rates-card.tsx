import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { ROLES } from "@/lib/domain/project/roles";
import { type Rates, RatesDialog } from "./rates-dialog";
import { day, moment, rateWords, WORK_NAMES } from "./words";

function History({ history }: Rates): ReactNode {
  return (
    <details className="border-t">
      <summary className="px-4 py-2.5 text-[13px] text-muted -outline-offset-2 hover:text-ink">
        History of rates
      </summary>
      <Table label="History of rates">
        <THead>
          <Tr>
            <Th>From</Th>
            <Th>Work</Th>
            <Th>Set by</Th>
            <Th numeric>Rate</Th>
          </Tr>
        </THead>
        <TBody>
          {history.map((rate, index) => (
            <Tr key={index}>
              <Td className="text-muted">{moment(rate.since)}</Td>
              <Td>{WORK_NAMES[rate.role]}</Td>
              <Td className="text-muted">{rate.setBy}</Td>
              <Td numeric>{rateWords(rate, rate.currency)}</Td>
            </Tr>
          ))}
        </TBody>
      </Table>
    </details>
  );
}

export function RatesCard(data: Rates): ReactNode {
  const [editing, setEditing] = useState(false);
  return (
    <Card
      flush
      title="Rates"
      actions={
        <Button size="sm" variant={data.currency ? "secondary" : "primary"} onClick={() => setEditing(true)}>
          Set rates
        </Button>
      }
    >
      <dl className="grid grid-cols-2 gap-4 p-4 md:grid-cols-4">
        {ROLES.map((role) => {
          const rate = data.rates.find((each) => each.role === role);
          return (
            <div key={role}>
              <dt className="text-xs text-muted">{WORK_NAMES[role]}</dt>
              <dd className={rate ? "font-semibold tabular-nums" : "text-muted"}>
                {rate ? rateWords(rate, rate.currency) : "No rate"}
              </dd>
              {rate && <dd className="text-xs text-muted">Since {day(rate.since)}</dd>}
            </div>
          );
        })}
      </dl>
      {data.history.length > 0 && <History {...data} />}
      {editing && <RatesDialog {...data} onClose={() => setEditing(false)} />}
    </Card>
  );
}
