import { type ReactNode, useState } from "react";
import { describeFigure } from "@/components/charts/figure-text";
import { SeriesChart } from "@/components/charts/series-chart";
import { percent } from "@/components/overview/format";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Checkbox, Select } from "@/components/ui/input";
import { EmptyState } from "@/components/ui/states";
import type { GateReport } from "@/lib/domain/quality/schema";
import { Tile, useOpen } from "./figures";

const TITLE = "The gate under other settings";

export function GateCard({ gate: { actual, settings } }: { gate: GateReport }): ReactNode {
  const open = useOpen();
  const { gatePercent, scaleTolerance, allowConcessions } = useProject().settings;
  const [tried, setTried] = useState({
    threshold: gatePercent,
    tolerance: scaleTolerance,
    concessions: allowConcessions,
  });
  if (actual.n === 0) {
    return (
      <Card flush title={TITLE}>
        <EmptyState title="Nothing to replay yet" description={actual.reason} />
      </Card>
    );
  }
  const tolerances = [...new Set(settings.map(({ tolerance }) => tolerance))];
  const tolerance = tolerances.includes(tried.tolerance) ? tried.tolerance : 0;
  const series = settings.filter(
    (each) => each.tolerance === tolerance && each.concessions === tried.concessions,
  );
  const { sentBack, ...chosen } = series.find(({ threshold }) => threshold === tried.threshold) ?? series[0]!;

  const choose = (
    key: "threshold" | "tolerance",
    label: string,
    options: number[],
    name: (value: number) => string,
  ): ReactNode => (
    <Select
      aria-label={label}
      value={chosen[key]}
      onChange={(event) => setTried({ ...tried, [key]: Number(event.target.value) })}
    >
      {options.map((value) => (
        <option key={value} value={value}>
          {name(value)}
        </option>
      ))}
    </Select>
  );
  return (
    <Card
      title={TITLE}
      description="The gate sends a task back when its annotator and reviewer differ too much. Try other settings on past tasks: nothing is saved."
    >
      <div className="grid gap-x-10 gap-y-4 lg:grid-cols-[22rem_1fr]">
        <div className="space-y-4">
          <dl className="grid grid-cols-2 gap-4">
            <Tile name="Was sent back" figure={actual} format={percent} selection={{ of: "gate" }} />
            <Tile
              name="Would be sent back"
              figure={sentBack}
              format={percent}
              selection={{ of: "gate", ...chosen }}
            />
          </dl>
          <div className="flex flex-wrap gap-2">
            {choose(
              "threshold",
              "Threshold",
              series.map(({ threshold }) => threshold),
              (value) => `Over ${value}% of steps`,
            )}
            {tolerances.length > 1 &&
              choose("tolerance", "Scale tolerance", tolerances, (value) =>
                value ? `Scales within ${value}` : "Scales exact",
              )}
          </div>
          <Checkbox
            label="Count the concessions that were made"
            checked={tried.concessions}
            onChange={(event) => setTried({ ...tried, concessions: event.target.checked })}
          />
        </div>
        <div className="min-w-0">
          <SeriesChart
            label="Share sent back at each threshold"
            shape="columns"
            className="h-44"
            format={percent}
            smallestStep={0.01}
            points={series.map(({ sentBack: figure, ...setting }) => ({
              ...figure,
              label: `${setting.threshold}%`,
              marked: setting.threshold === chosen.threshold,
              description: `At a threshold of ${setting.threshold}%: ${describeFigure(figure, percent)}`,
              onOpen: () => open({ of: "gate", ...setting }),
            }))}
          />
          <p className="pl-11 text-center text-xs text-muted">
            Threshold, now {gatePercent}%. A difference on the goal, a subgoal or the run sends a task back at
            any.
          </p>
        </div>
      </div>
    </Card>
  );
}
