import clsx from "clsx";
import { Repeat2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { LabelMark } from "@/components/ui/label-mark";
import { urlOf } from "@/components/viewer/preload";
import type { Label } from "@/lib/domain/cells/propagation";
import type { StepView } from "@/lib/domain/trajectory/view";
import { summarise } from "./step-summary";
import type { Thread } from "./threads";

export const ROW_PX = 48;

const LINES: Record<Thread, string> = {
  start: "top-1/2 bottom-0 w-1.5 rounded-tl-sm border-t-2",
  joins: "inset-y-0 after:absolute after:top-1/2 after:-mt-px after:h-0.5 after:w-1 after:bg-bad/70",
  passes: "inset-y-0",
  end: "top-0 bottom-1/2 w-1.5 rounded-bl-sm border-b-2",
};

interface RailRowProps {
  step: StepView;
  current: boolean;
  selected: boolean;
  /** Undefined where the step takes no label. */
  label: Label | null | undefined;
  inherited: boolean;
  thread: Thread | undefined;
  mark: ReactNode;
}

export const RailRow = memo(function RailRow(props: RailRowProps): ReactNode {
  const { step, current, selected, label, inherited, thread, mark } = props;
  const { title, detail } = summarise(step);
  const image = urlOf(step.before) ?? urlOf(step.after);
  return (
    <button
      type="button"
      tabIndex={-1}
      data-testid="rail-step"
      data-step={step.index}
      aria-current={current ? "step" : undefined}
      style={{ top: step.index * ROW_PX, height: ROW_PX }}
      className={clsx(
        "absolute inset-x-0 flex items-center gap-2 pr-2 pl-3.5 text-left text-xs contain-strict",
        current
          ? "bg-accent-soft shadow-[inset_-2px_0_var(--gold)]"
          : selected
            ? "bg-accent-soft/60"
            : "hover:bg-sunken",
      )}
    >
      {thread && (
        <span
          data-thread={thread}
          className={clsx("absolute left-1.5 border-l-2 border-bad/70", LINES[thread])}
        />
      )}
      <span className="flex min-w-4 shrink-0 flex-col items-center">
        {label !== undefined && <LabelMark value={label} inherited={inherited} />}
      </span>
      {image && (
        <img
          src={`${image}?width=160`}
          alt=""
          decoding="async"
          fetchPriority="low"
          className="h-9 w-14 shrink-0 rounded-sm border bg-sunken object-cover object-top @max-[11rem]:hidden"
        />
      )}
      <span className="min-w-0 flex-1">
        <span className="flex items-center gap-1.5">
          <span className="text-muted tabular-nums">{step.index + 1}</span>
          <span className="truncate font-medium">{title}</span>
          {step.repeats !== undefined && (
            <Repeat2
              role="img"
              aria-label={`Repeats step ${step.repeats + 1}`}
              className="size-3.5 shrink-0 text-warn"
            />
          )}
        </span>
        <span className="block truncate text-muted">{detail}</span>
      </span>
      {mark}
    </button>
  );
});
