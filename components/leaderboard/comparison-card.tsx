import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { Table, TBody, Td, Tr } from "@/components/ui/table";
import type { BoardRow } from "@/lib/contracts/leaderboard";
import { COMPARED, type ComparedName, FIGURE_TITLES, LOWER_IS_BETTER } from "@/lib/domain/signals/figures";
import type { Comparison, Difference } from "@/lib/domain/signals/report";
import { count, number } from "@/lib/domain/wording";
import { useChoice } from "./address";
import { Score } from "./score";
import { BASELINE, differenceFormatOf } from "./wording";

export function Verdict({ name, difference }: { name: ComparedName; difference: Difference }): ReactNode {
  if (!difference.excludesZero) return <Badge>No clear difference</Badge>;
  const better = difference.value! > 0 !== LOWER_IS_BETTER.includes(name);
  return <Badge tone={better ? "good" : "bad"}>{better ? "Better" : "Worse"}</Badge>;
}

export function ComparisonCard({
  comparison: { differences, steps },
  rivals,
  rival,
  stale,
}: {
  comparison: Comparison;
  rivals: BoardRow[];
  rival?: BoardRow;
  /** The figures are still those of the choice before. */
  stale: boolean;
}): ReactNode {
  const [, choose] = useChoice("against");
  const names = COMPARED.filter((name) => differences[name].value !== null);
  return (
    <Card
      flush
      aria-busy={stale}
      className="aria-busy:opacity-60"
      title="Head to head"
      description="Its lead over the other, on the same runs."
      actions={
        <Select
          aria-label="Compare with"
          className="max-w-56"
          value={rival?.id ?? ""}
          onChange={(event) => choose(event.target.value)}
        >
          <option value="">{BASELINE}</option>
          {rivals.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      }
    >
      {names.length === 0 ? (
        <p className="p-4 text-muted">These two have no figure in common. Choose another signal.</p>
      ) : (
        <Table label="Differences">
          <TBody>
            {names.map((name) => (
              <Tr key={name}>
                <th scope="row" className="pl-4 text-left font-normal">
                  {FIGURE_TITLES[name]}
                </th>
                <Td>
                  <Score figure={differences[name]} format={differenceFormatOf(name)} inline strong />
                </Td>
                <Td numeric>
                  <Verdict name={name} difference={differences[name]} />
                </Td>
              </Tr>
            ))}
          </TBody>
        </Table>
      )}
      {names.includes("stepAccuracy") && (
        <p className="border-t px-4 py-2.5 text-xs text-muted">
          Only this one is right on {count(steps.onlyA, "step")}, only the other on {number(steps.onlyB)},
          both on {number(steps.both)} and neither on {number(steps.neither)}. Percentages differ in points.
        </p>
      )}
    </Card>
  );
}
