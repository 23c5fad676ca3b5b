import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { BoardRow } from "@/lib/contracts/leaderboard";
import { FIGURE_TITLES } from "@/lib/domain/signals/figures";
import { count, number } from "@/lib/domain/wording";
import { Verdict } from "./comparison-card";
import { Score } from "./score";
import { differenceFormatOf, probesOf, tokensOf } from "./wording";

const FIGURES = ["outcomeAccuracy", "stepAccuracy"] as const;
const BELOW = "block text-xs font-normal text-muted";

function extraTokens(extra: number | null): string {
  if (extra === null) return "Cost without probes unknown";
  return `${number(Math.abs(Math.round(extra)))} ${extra < 0 ? "fewer" : "more"} than without`;
}

export function ProbesCard({ signals }: { signals: BoardRow[] }): ReactNode {
  const rows = signals.flatMap(({ cost, ...row }) => (cost?.probeBudget ? { ...row, cost } : []));
  if (rows.length === 0) return null;
  return (
    <Card
      flush
      title="With and without probes"
      description="Each version with probes less the nearest one without, in points, on the runs that both judged. Any other change between the two counts too."
    >
      <Table label="With and without probes">
        <THead>
          <Tr>
            <Th>With probes</Th>
            {FIGURES.map((name) => (
              <Th key={name}>{FIGURE_TITLES[name]}</Th>
            ))}
            <Th numeric>Probes a run</Th>
            <Th numeric>Tokens a run</Th>
          </Tr>
        </THead>
        <TBody>
          {rows.map(({ id, name, cost, withoutProbes: gain }) => (
            <Tr key={id} className="align-top *:py-2!">
              <th scope="row" className="pl-4 text-left font-medium wrap-anywhere">
                {name}
                {gain && (
                  <span className={BELOW}>
                    Against {gain.name}, on {count(gain.runs, "run")}
                  </span>
                )}
              </th>
              {gain?.runs ? (
                FIGURES.map((figure) => (
                  <Td key={figure}>
                    <div className="flex items-start gap-3">
                      <Score
                        figure={gain[figure]}
                        format={differenceFormatOf(figure)}
                        inline
                        strong
                        explained
                      />
                      {gain[figure].value !== null && <Verdict name={figure} difference={gain[figure]} />}
                    </div>
                  </Td>
                ))
              ) : (
                <Td colSpan={FIGURES.length} className="text-[13px] text-muted">
                  To compare, run this judge on the same runs with its probes set to 0.
                </Td>
              )}
              <Td numeric>
                {probesOf(cost)} <span className={BELOW}>of {cost.probeBudget} allowed</span>
              </Td>
              <Td numeric>
                {tokensOf(cost)}{" "}
                {!!gain?.runs && <span className={BELOW}>{extraTokens(gain.extraTokens)}</span>}
              </Td>
            </Tr>
          ))}
        </TBody>
      </Table>
    </Card>
  );
}
