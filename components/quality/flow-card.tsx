import { type ReactNode, useState } from "react";
import { SeriesChart } from "@/components/charts/series-chart";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { Workflow } from "@/lib/domain/project/roles";
import { DAY } from "@/lib/domain/quality/periods";
import type { FlowReport } from "@/lib/domain/quality/schema";
import { count, number } from "@/lib/domain/wording";
import { OpenFigure, Reasons, Tile, useOpen } from "./figures";
import { dayName, decimal, duration, periodLength, periodName, QUEUE_NAMES, rounded } from "./format";

const LONGEST_FORECAST_DAYS = 3650;

function Queues({ queues }: Pick<FlowReport, "queues">): ReactNode {
  const open = useOpen();
  return (
    <Table label="Queues">
      <THead>
        <Tr>
          <Th>Waiting for</Th>
          <Th numeric>Tasks now</Th>
          <Th numeric>Longest now</Th>
          <Th numeric title="Of the tasks that have left the queue">
            Mean wait
          </Th>
        </Tr>
      </THead>
      <TBody>
        {queues.map(({ queue, depth, oldestMs, wait }) => (
          <Tr key={queue}>
            <Th scope="row">{QUEUE_NAMES[queue]}</Th>
            <Td numeric>
              <button
                type="button"
                disabled={depth === 0}
                aria-label={`Waiting for ${QUEUE_NAMES[queue].toLowerCase()}: ${count(depth, "task")}`}
                onClick={() => open({ of: "queue", queue })}
                className="-mx-1.5 min-w-6 rounded-md px-1.5 py-0.5 text-right enabled:font-medium enabled:hover:bg-ink/6 disabled:text-muted"
              >
                {number(depth)}
              </button>
            </Td>
            <Td numeric className="text-muted">
              {oldestMs === null ? "–" : duration(oldestMs)}
            </Td>
            <Td numeric>
              <OpenFigure
                name={`Mean wait for ${QUEUE_NAMES[queue].toLowerCase()}`}
                figure={wait}
                format={duration}
                selection={{ of: "wait", queue }}
              />
            </Td>
          </Tr>
        ))}
      </TBody>
    </Table>
  );
}

export function FlowCard({ flow, workflow }: { flow: FlowReport; workflow: Workflow }): ReactNode {
  const open = useOpen();
  const [now] = useState(Date.now);
  const { throughput, periodDays, remaining, pace, daysLeft } = flow;
  const queues = flow.queues.filter(
    ({ queue, depth, wait }) => workflow === "review" || queue === "queued" || depth + wait.n > 0,
  );
  const finish = (days: number): string =>
    days > LONGEST_FORECAST_DAYS ? "over 10 years" : dayName(now + days * DAY, days > 180);
  const recent = { of: "approved", since: pace.since, until: pace.until, whole: true } as const;
  return (
    <Card
      flush
      title="Flow"
      description="Tasks now, the pace and the finish are the whole team's, whatever time or person is chosen."
    >
      <div className="grid divide-line max-lg:divide-y lg:grid-cols-2 lg:divide-x">
        <div className="min-w-0">
          <Queues queues={queues} />
          <Reasons of={queues.map(({ wait }) => wait)} />
        </div>
        <div className="min-w-0 space-y-3 p-4">
          <dl className="grid grid-cols-2 gap-4">
            <Tile
              name={pace.n > 0 ? `Approved a day, over the last ${count(pace.n, "day")}` : "Approved a day"}
              figure={pace}
              format={decimal}
              selection={recent}
              unit="day"
            />
            <Tile
              name={`Projected finish of ${count(remaining, "task")}`}
              figure={daysLeft}
              format={finish}
              selection={recent}
              unit="day"
            />
          </dl>
          {throughput.length > 0 && (
            <div>
              <h3 className="text-xs text-muted">Tasks approved in each {periodLength(periodDays)}</h3>
              <SeriesChart
                label="Throughput"
                shape="columns"
                className="mt-1 h-40"
                format={rounded}
                smallestStep={1}
                points={throughput.map(({ approved, ...period }) => ({
                  value: approved,
                  label: dayName(period.since),
                  description: `${periodName(period)}: ${count(approved, "task")} approved`,
                  onOpen: approved > 0 ? () => open({ of: "approved", ...period }) : undefined,
                }))}
              />
            </div>
          )}
        </div>
      </div>
    </Card>
  );
}
