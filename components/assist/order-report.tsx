import { type ReactNode, useState } from "react";
import { GoldNotices } from "@/components/agents/gold-notices";
import { FigureText } from "@/components/charts/figure-text";
import { IntervalBar } from "@/components/charts/interval-bar";
import { RATE_NAMES } from "@/components/estimates/rate-names";
import { percent } from "@/components/overview/format";
import { points } from "@/components/quality/format";
import { useProject } from "@/components/shell/use-project";
import { CountWarning } from "@/components/tasks/count-warning";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import { Loaded } from "@/components/ui/states";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { FEWEST_GOALS, type Yield, type YieldVerdict } from "@/lib/domain/signals/order-yield";

const VERDICTS: Record<YieldVerdict, [BadgeTone, string]> = {
  "too-few": ["plain", "Too few to tell"],
  more: ["good", "Finds more than chance"],
  fewer: ["bad", "Finds fewer than chance"],
  unclear: ["neutral", "No clear difference"],
};

function Row({ name, ordered, random, difference, verdict }: Yield & { name: string }): ReactNode {
  const [tone, words] = VERDICTS[verdict];
  return (
    <Tr>
      <th scope="row" className="pl-4 text-left font-medium">
        {name}
      </th>
      <Td>
        <FigureText figure={ordered} format={percent} />
      </Td>
      <Td>
        <FigureText figure={random} format={percent} />
      </Td>
      <Td>
        <div className="flex items-center justify-between gap-4">
          <FigureText figure={difference} format={points} />
          <IntervalBar estimate={difference} range={[-1, 1]} reference={0} className="w-44" />
        </div>
      </Td>
      <Td>
        <Badge tone={tone}>{words}</Badge>
      </Td>
    </Tr>
  );
}

export function OrderReport(): ReactNode {
  const { slug } = useProject();
  const [acknowledge, setAcknowledge] = useState<true>();
  const query = useApi(
    "GET /projects/{slug}/order/report",
    { slug, acknowledge },
    { refetchOnWindowFocus: false, refetchInterval: ({ state }) => Boolean(state.data?.pending) && 1000 },
  );
  return (
    <div className="border-t">
      <h3 className="px-4 pt-3 font-medium">Does this order find more errors than chance?</h3>
      {codeOf(query.error) === "would-expose" ? (
        <CountWarning onAccept={() => setAcknowledge(true)} />
      ) : (
        <Loaded query={query}>
          {(report) => (
            <>
              <div className="space-y-2 px-4 pt-2 empty:hidden">
                <GoldNotices {...report} />
              </div>
              <Table label="Errors in ordered and in random gold">
                <THead>
                  <Tr>
                    <Th>In gold</Th>
                    <Th>Ordered</Th>
                    <Th>Random share</Th>
                    <Th>Difference, in points</Th>
                    <Th>Verdict</Th>
                  </Tr>
                </THead>
                <TBody>
                  <Row name={RATE_NAMES.withError} {...report.withError} />
                  <Row name={RATE_NAMES.wrongSteps} {...report.wrongSteps} />
                </TBody>
              </Table>
              <p className="border-t px-4 py-2.5 text-xs text-muted">
                From the tasks started under this order, with 95% intervals. A verdict needs gold on{" "}
                {FEWEST_GOALS} goals on each side. The difference fades as the queue runs out.
              </p>
            </>
          )}
        </Loaded>
      )}
    </div>
  );
}
