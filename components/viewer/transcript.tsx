import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { Toolbar } from "./commands";
import { Messages } from "./messages";
import { attachCommand, selectedEvidence } from "./selection";
import { StepFacts, StepText } from "./step-text";
import type { ViewProps } from "./view-props";

const ESTIMATED_STEP_PX = 260;
/** The end of the step before stays in view, since a step is judged on what came before it. */
const LEAD_IN_PX = 72;

export function Transcript({
  run,
  opened,
  index,
  onIndexChange,
  stepBadge,
  onEvidence,
  tools,
}: ViewProps): ReactNode {
  const { steps, openings, open } = opened;
  const scroller = useRef<HTMLDivElement>(null);
  const clicked = useRef<number>(undefined);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here relies on being memoised
  const list = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ESTIMATED_STEP_PX,
    overscan: 2,
    scrollPaddingStart: LEAD_IN_PX,
    useFlushSync: false,
  });

  // Text changes height as its formatting loads. The step before must not then push this one out of place.
  list.shouldAdjustScrollPositionOnItemSizeChange = ({ start, end, size }, _, { scrollOffset }) =>
    start < (scrollOffset ?? 0) &&
    (size === ESTIMATED_STEP_PX || end <= (scrollOffset ?? 0) + LEAD_IN_PX + 1);

  useLayoutEffect(() => {
    const row = scroller.current?.querySelector(`[data-index="${index}"]`)?.getBoundingClientRect();
    const view = scroller.current?.getBoundingClientRect();
    const inView = row && view && row.top >= view.top && row.bottom <= view.bottom;
    if (!inView && clicked.current !== index) list.scrollToIndex(index, { align: "start" });
    clicked.current = undefined;
  }, [index, list]);

  function attach(): void {
    const selected = selectedEvidence();
    if (selected) onEvidence?.(selected);
  }
  useShortcuts([attachCommand(attach, Boolean(onEvidence))]);

  const opening = run.context.filter(({ role }) => role !== "system");
  const rows = list.getVirtualItems();
  return (
    <>
      <Toolbar>
        <span className="mr-auto text-xs font-semibold tabular-nums">
          {steps.length > 0 ? `Step ${index + 1} of ${steps.length}` : "No steps"}
        </span>
        {tools}
      </Toolbar>
      <div
        ref={scroller}
        data-scroller
        role="region"
        aria-label="Transcript"
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto -outline-offset-2 contain-strict [overflow-anchor:none]"
      >
        {steps.length === 0 && (
          <div className="flex flex-col gap-2 p-4">
            <Messages messages={[...opening, ...run.closing]} part="context" />
            <p className="py-8 text-center text-muted">The agent took no steps in this run.</p>
          </div>
        )}
        <div style={{ height: list.getTotalSize(), paddingTop: rows[0]?.start }}>
          {rows.map(({ index: at }) => {
            const step = steps[at];
            if (!step) return null;
            return (
              <div key={at} ref={list.measureElement} data-index={at} className="border-b">
                {at === 0 && opening.length > 0 && (
                  <div className="flex flex-col gap-2 border-b py-3 pr-4 pl-3.75">
                    <Messages messages={opening} part="context" brief />
                  </div>
                )}
                <article
                  data-testid="transcript-step"
                  data-step={at}
                  aria-label={`Step ${at + 1}`}
                  aria-current={at === index ? "step" : undefined}
                  className={clsx(
                    "border-l-3 pb-3",
                    at === index ? "border-gold bg-accent-soft/25" : "border-transparent",
                  )}
                  onClick={({ target }) => {
                    // Selecting a quote in another step must not move the step being labelled.
                    if (at === index || !getSelection()?.isCollapsed) return;
                    if (target instanceof Element && target.closest("button")) return;
                    clicked.current = at;
                    onIndexChange(at);
                  }}
                >
                  <div
                    className={clsx(
                      "sticky top-0 z-1 mb-1.5 flex h-8 items-center gap-2 px-3",
                      at === index ? "bg-accent-soft" : "bg-surface",
                    )}
                  >
                    <span className="w-17 text-xs font-semibold tabular-nums">Step {at + 1}</span>
                    {stepBadge?.(at)}
                    <StepFacts step={step} onIndexChange={onIndexChange} />
                  </div>
                  <div className="max-w-5xl pr-4 pl-3">
                    <StepText
                      step={step}
                      closing={at === steps.length - 1 ? run.closing : undefined}
                      opening={openings.get(at)}
                      onOpen={open}
                    />
                  </div>
                </article>
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
