import type { ReactNode } from "react";
import { describeFigure, FigureText } from "@/components/charts/figure-text";
import { IntervalBar } from "@/components/charts/interval-bar";
import type { Range } from "@/components/charts/scale";
import { policyTitle } from "@/lib/domain/agents/names";
import type { Open, Subject } from "./figures";

/** A figure that opens the runs behind it. With a range, its interval is drawn too. */
export function FigureButton({
  subject,
  range,
  onOpen,
}: {
  subject: Subject;
  range?: Range;
  onOpen: Open;
}): ReactNode {
  const { policy, title, figure, format } = subject;
  if (figure.value === null) {
    return (
      <div className="px-2 py-1.5">
        <span className="block text-muted">Undefined</span>
        <span className="block max-w-48 text-xs text-muted">{figure.reason}</span>
      </div>
    );
  }
  return (
    <button
      type="button"
      aria-label={`${title}, ${policyTitle(policy)}: ${describeFigure(figure, format)}`}
      aria-haspopup="dialog"
      onClick={() => onOpen(subject)}
      className="block w-full max-w-64 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-ink/6"
    >
      <FigureText figure={figure} format={format} />
      {range && <IntervalBar estimate={figure} range={range} className="-mb-1" />}
    </button>
  );
}
