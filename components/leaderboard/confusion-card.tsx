import clsx from "clsx";
import type { ReactNode } from "react";
import { intervalText } from "@/components/charts/figure-text";
import { Card } from "@/components/ui/card";
import { LabelMark } from "@/components/ui/label-mark";
import { LABELS } from "@/lib/domain/signals/figures";
import type { Label } from "@/lib/domain/signals/prediction";
import type { Scorecard } from "@/lib/domain/signals/report";
import { count, number } from "@/lib/domain/wording";
import { useOpened } from "./address";
import { LABEL_NAMES, percent } from "./wording";

export function LabelName({ label }: { label: Label | null }): ReactNode {
  return (
    <span className="inline-flex shrink-0 items-center gap-1.5 font-medium">
      <span aria-hidden className="flex">
        <LabelMark value={label} />
      </span>
      {LABEL_NAMES[label ?? "missing"]}
    </span>
  );
}

function Cell({
  gold,
  said,
  steps,
  of,
}: {
  gold: Label;
  said: Label | null;
  steps: number;
  of: number;
}): ReactNode {
  const [, open] = useOpened();
  return (
    <button
      type="button"
      disabled={steps === 0}
      aria-haspopup="dialog"
      aria-label={`Gold ${LABEL_NAMES[gold]}, signal ${LABEL_NAMES[said ?? "missing"].toLowerCase()}: ${count(steps, "step")}`}
      onClick={() => open({ gold: `${gold}`, said: said === null ? "missing" : `${said}` })}
      className={clsx(
        "h-16 w-full rounded-md border border-transparent tabular-nums enabled:hover:border-line-strong disabled:text-muted",
        gold === said
          ? "bg-good-soft"
          : gold === 0 && said === -1
            ? "border-warn! bg-warn-soft"
            : "bg-sunken",
      )}
    >
      <span className="block text-base font-semibold">{number(steps)}</span>
      {steps > 0 && <span className="block text-xs text-muted">of {number(of)}</span>}
    </button>
  );
}

export function ConfusionCard({ card: { confusion, explorationPunished } }: { card: Scorecard }): ReactNode {
  const columns = [...LABELS, null];
  const { value, n } = explorationPunished;
  return (
    <Card title="Confusion matrix" description="Select a cell to read its steps, with both sides' reasons.">
      <table aria-label="Confusion matrix" className="w-full table-fixed border-separate border-spacing-1">
        <thead>
          <tr>
            <td rowSpan={2} className="w-16 pb-1.5 align-bottom text-xs text-muted">
              Gold
            </td>
            <th scope="colgroup" colSpan={4} className="text-xs font-normal text-muted">
              The signal said
            </th>
          </tr>
          <tr>
            {columns.map((said) => (
              <th key={said} scope="col">
                <LabelName label={said} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {LABELS.map((gold, row) => (
            <tr key={gold}>
              <th scope="row" className="text-left">
                <LabelName label={gold} />
              </th>
              {columns.map((said, column) => (
                <td key={said}>
                  <Cell
                    gold={gold}
                    said={said}
                    steps={confusion[row]![column]!}
                    of={confusion[row]!.reduce((sum, steps) => sum + steps, 0)}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {value !== null && (
        <p className="mt-3 flex gap-2 text-[13px]">
          <span aria-hidden className="mt-1 size-3 shrink-0 rounded-xs border border-warn bg-warn-soft" />
          <span>
            <b className="font-medium">Exploration punished as error:</b> it gave −1 to {percent(value)} (
            {intervalText(explorationPunished, percent)}) of {count(n, "step")} that gold calls neutral.
          </span>
        </p>
      )}
    </Card>
  );
}
