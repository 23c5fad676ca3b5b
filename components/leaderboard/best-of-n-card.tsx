import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Tr } from "@/components/ui/table";
import type { BestOfN } from "@/lib/domain/signals/report";
import { count } from "@/lib/domain/wording";
import { Score } from "./score";

const TITLES = {
  minimum: "By the worst step",
  mean: "By the mean of the steps",
  product: "By their product",
  last: "By the last step",
  random: "A random pick",
  perfect: "A perfect pick",
} as const;

export function BestOfNCard({ best }: { best: BestOfN }): ReactNode {
  return (
    <Card
      flush
      title="Best of N"
      description="If it picked the best of each goal's runs, how often that run would be a success."
    >
      {best.random.value === null ? (
        <p className="p-4 text-muted">Undefined. {best.random.reason}</p>
      ) : (
        <>
          <Table label="Best of N">
            <TBody>
              {(Object.keys(TITLES) as (keyof typeof TITLES)[]).map((pick) => (
                <Tr
                  key={pick}
                  className={pick === "random" || pick === "perfect" ? "bg-sunken/50" : undefined}
                >
                  <th scope="row" className="w-2/5 pl-4 text-left font-normal">
                    {TITLES[pick]}
                  </th>
                  <Td>
                    <Score figure={best[pick]} bar reference={best.random.value} strong explained />
                  </Td>
                </Tr>
              ))}
            </TBody>
          </Table>
          <p className="border-t px-4 py-2.5 text-xs text-muted">
            {count(best.runs, "run")} of {count(best.goals, "goal")}, ranked by its step {best.from}.
          </p>
        </>
      )}
    </Card>
  );
}
