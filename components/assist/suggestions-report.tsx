import { type ReactNode, useState } from "react";
import { FigureText } from "@/components/charts/figure-text";
import type { Format } from "@/components/charts/scale";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { useApi } from "@/lib/client/queries";
import type { SuggestionReport } from "@/lib/contracts/suggestions";
import type { Figure } from "@/lib/domain/agreement/estimate";
import { count } from "@/lib/domain/wording";

const seconds: Format = (value) => `${value.toFixed(1)} s`;
const share: Format = (value) => `${(100 * value).toFixed(1)}%`;
const points: Format = (value) => `${(100 * value).toFixed(1)} pts`;
const signed =
  (format: Format): Format =>
  (value) =>
    `${value < 0 ? "−" : "+"}${format(Math.abs(value))}`;

const ROWS: [effect: keyof SuggestionReport["effects"], name: string, arm: Format, gap: Format][] = [
  ["seconds", "Active time a step", seconds, seconds],
  ["steps", "Step labels that equal the signal’s", share, points],
  ["disputed", "… where the blind reviewer differs from it", share, points],
  ["outcomes", "Outcomes that equal the signal’s", share, points],
];

/** What a difference shows, given the words for one that is clearly below 0 and clearly above. */
function finding(
  { value, low, high, reason }: Figure,
  below: (by: number) => string,
  above: typeof below,
): string {
  if (value === null || low === null || high === null) return `Too little to tell. ${reason ?? ""}`;
  if (high < 0) return below(-value);
  return low > 0 ? above(value) : "Too little to tell: the interval includes no difference.";
}

function Effects({ effects, tasks, withheld }: SuggestionReport): ReactNode {
  const findings = {
    "Time saved": finding(
      effects.seconds.difference,
      (by) => `Suggestions save ${seconds(by)} a step.`,
      (by) => `None. Suggestions cost ${seconds(by)} a step.`,
    ),
    "Pull toward the model": finding(
      effects.steps.difference,
      (by) => `None. Assisted labels equal the signal’s ${points(by)} less often.`,
      (by) => `Assisted labels equal the signal’s ${points(by)} more often.`,
    ),
  };
  return (
    <>
      <dl className="grid gap-4 border-b px-4 py-3 sm:grid-cols-2">
        {Object.entries(findings).map(([name, text]) => (
          <div key={name}>
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="font-medium">{text}</dd>
          </div>
        ))}
      </dl>
      <Table label="Assisted against unassisted tasks">
        <THead>
          <Tr>
            <Th>First submissions</Th>
            <Th numeric>Assisted, {count(tasks.assisted, "task")}</Th>
            <Th numeric>Unassisted, {count(tasks.unassisted, "task")}</Th>
            <Th numeric>Difference</Th>
          </Tr>
        </THead>
        <TBody>
          {ROWS.map(([effect, name, arm, gap]) => (
            <Tr key={effect}>
              <Td>{name}</Td>
              {(["assisted", "unassisted", "difference"] as const).map((column) => (
                <Td key={column} numeric>
                  <FigureText
                    figure={effects[effect][column]}
                    format={column === "difference" ? signed(gap) : arm}
                  />
                </Td>
              ))}
            </Tr>
          ))}
        </TBody>
      </Table>
      <p className="border-t px-4 py-2 text-xs text-muted">
        Intervals are 95%, and take whole goals as the unit. A difference has one once each arm has 10 goals.
        {withheld > 0 && ` Left out while you label: ${count(withheld, "task")}.`}
      </p>
    </>
  );
}

const titleOf = ({ signal, unassistedPercent }: SuggestionReport["trials"][number]): string =>
  `${signal}, ${unassistedPercent}% unassisted`;

export function SuggestionsReport(): ReactNode {
  const { slug } = useProject();
  const [place, setPlace] = useState(0);
  const query = useApi(
    "GET /projects/{slug}/suggestions/report",
    { slug, trial: place },
    { placeholderData: (earlier) => earlier },
  );
  const { trial, trials = [] } = query.data ?? {};
  return (
    <Card
      flush
      title="What suggestions change"
      description={trial && trials.length === 1 && titleOf(trial)}
      actions={
        trials.length > 1 && (
          <Select
            aria-label="Signal and share"
            className="max-w-64"
            value={place}
            onChange={(event) => setPlace(Number(event.target.value))}
          >
            {trials.map((each, index) => (
              <option key={titleOf(each)} value={index}>
                {titleOf(each)}
              </option>
            ))}
          </Select>
        )
      }
    >
      <Loaded query={query}>
        {(report) =>
          report.tasks.assisted + report.tasks.unassisted > 0 ? (
            <Effects {...report} />
          ) : (
            <EmptyState
              title="Nothing to compare yet"
              description="Once tasks are submitted with suggestions on, this shows the time saved and how far people were pulled toward the model."
            />
          )
        }
      </Loaded>
    </Card>
  );
}
