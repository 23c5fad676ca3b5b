import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { AFTER_PAINT_MS } from "@/lib/client/after-paint";
import type { StepView } from "@/lib/domain/trajectory/view";
import { leaveField } from "../keep-focus";
import { RailRow, ROW_PX } from "./rail-row";
import { type RailLabel, threadsOf } from "./threads";

interface StepRailProps {
  steps: StepView[];
  step: number;
  onStep(step: number): void;
  labels: RailLabel[];
  railMark?(step: number): ReactNode;
  /** The other end of a range that is being picked. */
  rangeFrom?: number;
}

const rowSize = (): number => ROW_PX;

function Rail({
  steps,
  step,
  onStep,
  labels,
  railMark,
  rangeFrom = step,
}: StepRailProps & { behind: boolean }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const threads = useMemo(() => threadsOf(labels), [labels]);
  // eslint-disable-next-line react-hooks/incompatible-library -- the rows are memoised on plain values
  const list = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: rowSize,
    overscan: 4,
    scrollPaddingStart: ROW_PX,
    scrollPaddingEnd: 2 * ROW_PX,
    useFlushSync: false,
  });
  useLayoutEffect(() => list.scrollToIndex(step), [list, step, steps]);

  return (
    <div
      ref={scroller}
      role="group"
      aria-label="All steps"
      tabIndex={0}
      className="@container min-h-0 flex-1 overflow-y-auto -outline-offset-2 contain-strict"
      onClick={({ target }) => {
        const row = target instanceof Element ? target.closest<HTMLElement>("[data-step]") : null;
        if (!row) return;
        leaveField();
        onStep(Number(row.dataset.step));
      }}
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index }) => {
          const shown = steps[index];
          const resolved = labels[index];
          return (
            shown && (
              <RailRow
                key={index}
                step={shown}
                current={index === step}
                selected={index >= Math.min(rangeFrom, step) && index <= Math.max(rangeFrom, step)}
                label={resolved?.origin === "unasked" ? undefined : resolved?.label}
                inherited={resolved?.origin === "inherited"}
                thread={threads[index]}
                mark={railMark?.(index)}
              />
            )
          );
        })}
      </div>
    </div>
  );
}

const HeldRail = memo(Rail, (_, next) => next.behind);

/** On a change of run the rail follows a few frames later, so that the step and its questions come first. */
export function StepRail(props: StepRailProps): ReactNode {
  const { steps } = props;
  const [caughtUp, setCaughtUp] = useState(steps);
  useEffect(() => {
    const timer = setTimeout(() => setCaughtUp(steps), AFTER_PAINT_MS);
    return () => clearTimeout(timer);
  }, [steps]);
  return <HeldRail {...props} behind={caughtUp !== steps} />;
}
