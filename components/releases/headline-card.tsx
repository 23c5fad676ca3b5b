import type { ReactNode } from "react";
import { coefficient, percent } from "@/components/overview/format";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { ReleaseSide } from "@/lib/contracts/releases";
import { SPLITS } from "@/lib/domain/releases/splits";
import { number } from "@/lib/domain/wording";
import { SPLIT_NAMES, total } from "./wording";

function rate(
  { value, low, high, reason, n }: ReleaseSide["headline"]["errorsLeft"],
  show: (value: number) => string,
): ReactNode {
  return (
    <>
      {value === null ? <span className="text-muted">Undefined</span> : show(value)}
      <span className="block text-xs text-muted">n = {number(n)}</span>
      <span className="block text-xs text-muted">
        {low !== null && high !== null ? `${show(low)} to ${show(high)}` : reason}
      </span>
    </>
  );
}

type Figure = [name: string, of: (side: ReleaseSide) => ReactNode];

const FIGURES: Figure[] = [
  ["Goals", ({ contents }) => number(total(contents.sizes, "goals"))],
  ["Tasks", ({ contents }) => number(total(contents.sizes, "tasks"))],
  ...SPLITS.map((split, index): Figure => [
    `${SPLIT_NAMES[split]} tasks`,
    ({ contents }) => number(contents.sizes[index]?.tasks ?? 0),
  ]),
  ["Adopted tasks", ({ headline }) => number(headline.adoptedTasks)],
  ["Steps", ({ contents }) => number(total(contents.sizes, "steps"))],
  ["Labelled +1", ({ headline }) => number(headline.labels.correct)],
  ["Labelled 0", ({ headline }) => number(headline.labels.neutral)],
  ["Labelled −1", ({ headline }) => number(headline.labels.wrong)],
  ["Contested cells", ({ headline }) => number(headline.contestedCells)],
  ["Label agreement", ({ headline }) => rate(headline.labelAgreement, percent)],
  ["Label alpha", ({ headline }) => rate(headline.labelAlpha, coefficient)],
  ["Errors left in gold", ({ headline }) => rate(headline.errorsLeft, percent)],
];

export function HeadlineCard({ sides }: { sides: ReleaseSide[] }): ReactNode {
  return (
    <Card flush title="Side by side" description="Ranges are 95% intervals.">
      <Table label="Headline figures" className="table-fixed text-[13px] [&_td]:h-8">
        <THead>
          <Tr>
            <Th>Figure</Th>
            {sides.map(({ name }, index) => (
              <Th key={index} numeric title={name} className="truncate">
                {name}
              </Th>
            ))}
          </Tr>
        </THead>
        <TBody>
          {FIGURES.map(([name, of]) => (
            <Tr key={name} className="align-baseline">
              <th scope="row" className="py-1.5 pl-4 text-left font-normal text-muted">
                {name}
              </th>
              {sides.map((side, index) => (
                <Td key={index} numeric>
                  {of(side)}
                </Td>
              ))}
            </Tr>
          ))}
        </TBody>
      </Table>
    </Card>
  );
}
