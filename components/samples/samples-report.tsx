import { Dices } from "lucide-react";
import type { ReactNode } from "react";
import { GoldNotices } from "@/components/agents/gold-notices";
import { FigureText } from "@/components/charts/figure-text";
import { percent } from "@/components/overview/format";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import type { SeenSamples } from "@/lib/contracts/samples";
import { count, number } from "@/lib/domain/wording";
import { ContrastTable } from "./contrast-table";

function leftOutText({ leftOut, assisted }: SeenSamples): string {
  const reasons = [
    [leftOut.noOutcome, "with no clear outcome in gold"],
    [leftOut.oneSample, "with one sample"],
    [assisted, "whose gold this signal helped to make"],
  ] as const;
  const parts = reasons.flatMap(([runs, why]) => (runs > 0 ? `${count(runs, "run")} ${why}` : []));
  return parts.length > 0 ? `Left out: ${parts.join("; ")}.` : "";
}

function Rewards(report: SeenSamples): ReactNode {
  const { runs, samples, failed, reward, noSpread, allRight, allWrong } = report;
  return (
    <Card
      title="Rewards"
      description={`${count(samples, "sample")} of ${count(runs, "gold run")}. ${leftOutText(report)}`}
    >
      <dl className="grid gap-5 sm:grid-cols-2 xl:grid-cols-1">
        <div>
          <dt className="font-medium">Mean outcome reward</dt>
          <dd>
            <FigureText large figure={reward} format={percent} />
            <p className="mt-1 text-[13px] text-muted">
              A sample gets 1 where its outcome is gold’s.
              {failed > 0 && ` The ${number(failed)} that failed got 0.`}
            </p>
          </dd>
        </div>
        <div>
          <dt className="font-medium">Runs with no spread</dt>
          <dd>
            <FigureText large figure={noSpread} format={percent} />
            <p className="mt-1 text-[13px] text-muted">
              Every sample is right in {number(allRight)} and wrong in {number(allWrong)}. Their advantages
              are 0, so training learns nothing from them.
            </p>
          </dd>
        </div>
      </dl>
    </Card>
  );
}

export function SamplesReport(report: SeenSamples): ReactNode {
  const { runs, pending, withheld, reading } = report;
  return (
    <>
      <GoldNotices pending={pending} withheld={withheld} />
      {runs === 0 ? (
        <Card>
          <EmptyState
            icon={Dices}
            title="No gold to reward these samples against"
            description={`A run counts once it has several samples, and gold says that it succeeded or failed. ${leftOutText(report)}`}
          />
        </Card>
      ) : (
        <div className="grid gap-4 xl:grid-cols-[minmax(0,1fr)_20rem]">
          <Card
            flush
            title="Step labels, by outcome"
            description={<span className="text-ink">{reading}</span>}
          >
            <ContrastTable {...report} />
          </Card>
          <Rewards {...report} />
        </div>
      )}
    </>
  );
}
