import type { ReactNode } from "react";
import { FigureText } from "@/components/charts/figure-text";
import { IntervalBar } from "@/components/charts/interval-bar";
import { type Format, place, type Range } from "@/components/charts/scale";
import { fixed, percent } from "@/components/leaderboard/wording";
import { Reasons } from "@/components/quality/figures";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { AuditRow, CreditAudit } from "@/lib/contracts/credit-audit";
import { LEFT_OUT, type LeftOut, type Verdict } from "@/lib/domain/credit/audit-terms";
import { count, number } from "@/lib/domain/wording";

const VERDICTS: Record<Verdict, [title: string, tone: BadgeTone]> = {
  supported: ["Follows the effect", "good"],
  reversed: ["Runs against the effect", "bad"],
  chance: ["No better than chance", "warn"],
  "cannot-tell": ["Cannot tell", "plain"],
};
const RANGE: Range = [-1, 1];
const NOTE = "text-xs text-muted";
const BAND = "rounded-xs border border-accent/40 bg-accent-soft";

const decimal: Format = (value) => fixed(value, 2);

function Correlation({ row: { correlation, shuffled, adjustedP } }: { row: AuditRow }): ReactNode {
  if (!shuffled || adjustedP === null) return null;
  return (
    <>
      <div className="relative">
        <div
          className={`absolute inset-y-0 min-w-0.5 ${BAND}`}
          style={{ left: place(shuffled.low, RANGE), right: `calc(100% - ${place(shuffled.high, RANGE)})` }}
        />
        <IntervalBar estimate={correlation} range={RANGE} reference={shuffled.median} />
      </div>
      <p className={`mt-1 ${NOTE} tabular-nums`}>
        Shuffled {decimal(shuffled.median)} ({decimal(shuffled.low)} to {decimal(shuffled.high)}) ·{" "}
        <span className="whitespace-nowrap">p = {fixed(adjustedP, 3)}</span>
      </p>
    </>
  );
}

function Sign({ row: { sign } }: { row: AuditRow }): ReactNode {
  const { agreement, chance, alwaysGood, pivot, neutral, missing } = sign;
  const left = [neutral && `${number(neutral)} at ${pivot}`, missing && `${number(missing)} with no value`];
  return (
    <>
      <FigureText figure={agreement} format={percent} />
      {chance !== null && alwaysGood !== null && (
        <p className={`${NOTE} whitespace-nowrap tabular-nums`}>
          Chance {percent(chance)} · always +1 {percent(alwaysGood)}
        </p>
      )}
      {neutral + missing > 0 && <p className={NOTE}>Steps left out: {left.filter(Boolean).join(", ")}</p>}
    </>
  );
}

function Row({ row }: { row: AuditRow }): ReactNode {
  const [title, tone] = VERDICTS[row.verdict];
  const left = (Object.keys(LEFT_OUT) as LeftOut[])
    .filter((reason) => row.leftOut[reason] > 0)
    .map((reason) => `${number(row.leftOut[reason])} ${LEFT_OUT[reason]}`);
  return (
    <Tr className="align-top *:py-3!">
      <th scope="row" className="w-44 min-w-36 pr-3 pl-4 text-left font-medium wrap-anywhere">
        {row.name}
        {row.kind !== "gold" && <span className={`block font-normal ${NOTE}`}>By its {row.from}</span>}
      </th>
      <Td>
        <FigureText figure={row.correlation} format={decimal} stacked />
      </Td>
      <Td className="w-1/4 min-w-64">
        <Correlation row={row} />
      </Td>
      <Td>
        <Sign row={row} />
      </Td>
      <Td className="w-1/3 min-w-64 space-y-1">
        <Badge tone={tone}>{title}</Badge>
        <p className="text-[13px]/5">{row.says}</p>
        {left.length > 0 && <p className={NOTE}>Runs left out: {left.join("; ")}.</p>}
      </Td>
    </Tr>
  );
}

export function AuditTable({ audit }: { audit: CreditAudit }): ReactNode {
  const { rows, runs, laterRuns, steps, silent, older } = audit;
  return (
    <Card
      flush
      title={count(runs, "forked run")}
      description={`${count(steps.resolved, "step")} helped or hurt, ${number(steps.unresolved)} unresolved at their number of rollouts, and ${number(steps.unmeasured)} unmeasured and left out.`}
    >
      <Table label="Credit audit">
        <THead>
          <Tr>
            <Th>Signal</Th>
            <Th>Correlation</Th>
            <Th>
              <span className="flex items-center justify-between gap-2">
                <span aria-hidden>−1</span>
                <span className="flex items-center gap-1.5">
                  <span className={`h-3 w-4 ${BAND}`} /> 95% of shuffles
                </span>
                <span aria-hidden>1</span>
              </span>
            </Th>
            <Th>Sign agreement</Th>
            <Th>What it supports</Th>
          </Tr>
        </THead>
        <TBody>
          {rows.map((row) => (
            <Row key={row.id} row={row} />
          ))}
        </TBody>
      </Table>
      <Reasons of={rows.flatMap(({ correlation, sign }) => [correlation, sign.agreement])} />
      <div className={`space-y-0.5 border-t px-4 py-2.5 wrap-anywhere ${NOTE}`}>
        <p>
          The correlation is the median, over runs, of Spearman’s between a run’s values and its effects. Sign
          agreement counts the steps that helped or hurt. Intervals are 95%, by goal, so few goals give wide
          ones
          {rows.length > 1 && ". Each p is adjusted for the number of rows"}.
        </p>
        {silent.length > 0 && <p>With no step labels or scores on these runs: {silent.join(", ")}.</p>}
        {steps.unfinished > 0 && <p>Left out as pending or failed: {count(steps.unfinished, "step")}.</p>}
        {laterRuns > 0 && <p>Not audited: {count(laterRuns, "later run")}.</p>}
        {older > 0 && <p>Not audited: {count(older, "older signal")}.</p>}
      </div>
    </Card>
  );
}
