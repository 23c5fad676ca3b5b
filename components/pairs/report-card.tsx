import type { ReactNode } from "react";
import { FigureText } from "@/components/charts/figure-text";
import { IntervalBar } from "@/components/charts/interval-bar";
import { percent } from "@/components/overview/format";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { PairsReport } from "@/lib/contracts/pairs";
import { PAIR_KINDS, PAIR_STATUSES } from "@/lib/domain/pairs/terms";
import { number } from "@/lib/domain/wording";
import { KINDS, STATUSES } from "./words";

export function ReportCard({ all, kinds }: PairsReport): ReactNode {
  const rows = [
    { name: "All pairs", meaning: "", ...all },
    ...PAIR_KINDS.map((kind) => ({ ...KINDS[kind], ...kinds[kind] })),
  ];
  const someUnknown = all.noElements > 0;
  return (
    <Card
      flush
      title="Grounded and minimal"
      description="The share of accepted pairs in which both actions are of the same type and act on real elements of the screen."
    >
      <Table label="Pairs by kind">
        <THead>
          <Tr>
            <Th>Kind</Th>
            {PAIR_STATUSES.map((status) => (
              <Th key={status} numeric>
                {STATUSES[status]}
              </Th>
            ))}
            {someUnknown && <Th numeric>Accepted, no known elements</Th>}
            <Th colSpan={2}>Share, with its 95% interval</Th>
          </Tr>
        </THead>
        <TBody>
          {rows.map((row) => (
            <Tr key={row.name}>
              <Td>
                <span className="block font-medium">{row.name}</span>
                <span className="block text-xs text-muted">{row.meaning}</span>
              </Td>
              {PAIR_STATUSES.map((key) => (
                <Td key={key} numeric>
                  {number(row[key])}
                </Td>
              ))}
              {someUnknown && <Td numeric>{number(row.noElements)}</Td>}
              <Td>
                <FigureText figure={row.groundedMinimal} format={percent} />
              </Td>
              <Td className="w-44">{row.accepted > 0 && <IntervalBar estimate={row.groundedMinimal} />}</Td>
            </Tr>
          ))}
        </TBody>
      </Table>
      <p className="border-t px-4 py-2.5 text-xs text-muted">
        {someUnknown && "A pair on a step with no known elements counts against the share. "}For context only:
        the SURFPRM paper raised this share from 24% to 75%, on other data and by its own method.
      </p>
    </Card>
  );
}
