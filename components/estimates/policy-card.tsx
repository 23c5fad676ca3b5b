import type { ReactNode } from "react";
import { PolicyName } from "@/components/agents/policy-name";
import { FigureText } from "@/components/charts/figure-text";
import { IntervalBar } from "@/components/charts/interval-bar";
import { percent } from "@/components/overview/format";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { PolicyEstimates } from "@/lib/contracts/order";
import type { Figure } from "@/lib/domain/agreement/estimate";
import { policyTitle } from "@/lib/domain/agents/names";
import { RATES } from "@/lib/domain/signals/rates";
import { count, number } from "@/lib/domain/wording";
import { RATE_NAMES } from "./rate-names";

function FigureCell({ figure }: { figure: Figure }): ReactNode {
  return (
    <Td>
      {figure.value === null ? (
        <span className="text-xs text-muted">Undefined. {figure.reason}</span>
      ) : (
        <div className="flex items-center gap-3">
          <div className="w-40 shrink-0">
            <FigureText figure={figure} format={percent} />
          </div>
          <IntervalBar estimate={figure} className="mr-6 max-w-md flex-1" />
        </div>
      )}
    </Td>
  );
}

function gain(narrower: number | null): string {
  if (narrower === null) return "Undefined";
  const change = Math.round(narrower * 100);
  return change === 0 ? "No narrower" : change > 0 ? `${change}% narrower` : `${-change}% wider`;
}

export function PolicyCard({
  policy,
  hasSignal,
}: {
  policy: PolicyEstimates;
  hasSignal: boolean;
}): ReactNode {
  const { runs, sampled, inProgress, unused, assisted, unpredicted } = policy;
  const facts = [
    sampled === runs
      ? `${count(runs, "run")}, all gold`
      : `${count(runs, "run")}, ${number(sampled)} with random gold`,
    inProgress > 0 && `${number(inProgress)} drawn and still in progress`,
    unused > 0 && `${number(unused)} with gold that is not random, and not used`,
    hasSignal && unpredicted > 0 && `${number(unpredicted)} with no prediction`,
  ];
  return (
    <Card flush title={<PolicyName policy={policy} />} description={facts.filter(Boolean).join(" · ")}>
      {assisted > 0 && (
        <Notice tone="warn" className="m-4 mb-1">
          This signal helped to make the gold of {count(assisted, "sampled run")}, so it cannot be used here,
          and the gold may lean toward it. Choose another signal.
        </Notice>
      )}
      {inProgress > sampled / 4 && sampled > 0 && (
        <Notice tone="warn" className="m-4 mb-1">
          Much of the sample is still in progress. Hard runs tend to finish last, so these figures may
          flatter.
        </Notice>
      )}
      <Table label={`Estimates for ${policyTitle(policy)}`} className="min-w-5xl table-fixed">
        <THead>
          <Tr>
            <Th className="w-40">Rate</Th>
            <Th>Gold only</Th>
            {hasSignal && (
              <>
                <Th>Gold and signal</Th>
                <Th className="w-32">Its interval</Th>
                <Th className="w-56">Signal alone, uncorrected</Th>
              </>
            )}
          </Tr>
        </THead>
        <TBody>
          {RATES.map((rate) => {
            const { powered, goldOnly, signalOnly, narrower } = policy.rates[rate];
            return (
              <Tr key={rate}>
                <th scope="row" className="pl-4 text-left font-medium">
                  {RATE_NAMES[rate]}
                </th>
                <FigureCell figure={goldOnly} />
                {hasSignal && (
                  <>
                    <FigureCell figure={powered} />
                    <Td className={narrower && narrower >= 0.005 ? "font-medium" : "text-muted"}>
                      {gain(narrower)}
                    </Td>
                    <Td className="text-muted">
                      <FigureText figure={signalOnly} format={percent} />
                    </Td>
                  </>
                )}
              </Tr>
            );
          })}
        </TBody>
      </Table>
    </Card>
  );
}
