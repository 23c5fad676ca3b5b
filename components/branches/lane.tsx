import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { FIT } from "@/components/viewer/geometry";
import { Screenshot, type Side } from "@/components/viewer/screenshot";
import { StepText } from "@/components/viewer/step-text";
import type { OpenedSteps } from "@/components/viewer/use-opened-steps";
import { useStateFor } from "@/lib/client/use-state-for";
import { returnWords } from "@/lib/domain/credit/words";
import type { StepView } from "@/lib/domain/trajectory/view";

interface LaneProps {
  label: string;
  title: string;
  /** Null where the run has none. */
  returned?: number | null;
  detail: string;
  action?: ReactNode;
  children: ReactNode;
}

/** One of the two runs that are set side by side. */
export function Lane({ label, title, returned, detail, action, children }: LaneProps): ReactNode {
  return (
    <section aria-label={label} className="flex min-h-0 min-w-0 flex-col overflow-hidden rounded-lg border">
      <div className="flex items-center gap-2 border-b px-3 py-1.5">
        <div className="min-w-0 flex-1">
          <h3 className="truncate text-[13px]/5 font-semibold" title={title}>
            {title}
          </h3>
          <p className="truncate text-xs text-muted tabular-nums" title={detail}>
            {detail}
          </p>
        </div>
        {action}
        {returned === null && <Badge>No return recorded</Badge>}
        {typeof returned === "number" && <Badge tone="neutral">Return {returnWords(returned)}</Badge>}
      </div>
      {children}
    </section>
  );
}

interface LaneStepProps {
  /** From the forked step on. */
  steps: StepView[];
  at: number;
  side: Side;
  pictured: boolean;
  /** Where the rest of a clipped step can be loaded. */
  opened?: OpenedSteps;
}

/** A lane's step or, once it has run out of them, how it ended. */
export function LaneStep({ steps, at, side, pictured, opened }: LaneStepProps): ReactNode {
  const ended = at >= steps.length;
  const step = steps[at] ?? steps.at(-1)!;
  const [zoom, setZoom] = useStateFor(step, () => FIT);
  // Many runs keep one screen a step, which is also the screen after the step before.
  const screens = { ...step, after: step.after ?? steps[at + 1]?.before };
  const shown = (ended || side === "after" || !screens.before) && screens.after ? "after" : "before";
  return (
    <>
      {pictured && (
        <div className="flex min-h-32 flex-3 basis-0 border-b">
          <Screenshot step={screens} side={shown} zoom={zoom} onZoom={setZoom} />
        </div>
      )}
      <div
        key={at}
        data-scroller
        tabIndex={0}
        className={clsx(
          "@container min-h-36 flex-1 basis-0 space-y-2 overflow-y-auto px-3 py-2 -outline-offset-2",
          ended && "bg-canvas",
        )}
      >
        <p className="text-xs font-semibold tabular-nums">
          {ended
            ? `Ended with step ${step.index + 1}`
            : `Step ${step.index + 1} of ${steps.at(-1)!.index + 1}`}
        </p>
        <StepText
          step={opened ? step : { ...step, clipped: false }}
          opening={opened?.openings.get(step.index)}
          onOpen={(index) => opened?.open(index)}
          shallow={pictured}
        />
      </div>
    </>
  );
}
