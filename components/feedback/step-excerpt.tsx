import { type ReactNode, useState } from "react";
import { Segmented } from "@/components/ui/segmented";
import { ActionMarks } from "@/components/viewer/action-marks";
import { boxStyle } from "@/components/viewer/geometry";
import type { Side } from "@/components/viewer/screenshot";
import { StepText } from "@/components/viewer/step-text";
import type { Evidence } from "@/lib/domain/cells/cell";
import type { StepView } from "@/lib/domain/trajectory/view";

const SIDES = [
  { value: "before", label: "Before" },
  { value: "after", label: "After" },
] as const;
const MAX_HEIGHT_REM = 20;

interface StepExcerptProps {
  step: StepView;
  evidence?: Evidence[];
}

function Screens({ step, evidence = [] }: StepExcerptProps): ReactNode {
  const regions = evidence.flatMap((item) =>
    item.kind === "region" && item.step === step.index ? [item] : [],
  );
  const sides = SIDES.filter(({ value }) => step[value] && "url" in step[value]);
  const [side, setSide] = useState<Side>(regions[0]?.image ?? sides[0]?.value ?? "before");
  const image = step[side];
  if (!image || "missing" in image) return null;
  return (
    <div className="flex w-full shrink-0 flex-col gap-1.5 @xl:w-1/2">
      <a
        href={image.url}
        target="_blank"
        title="Open at full size"
        className="relative block overflow-hidden rounded-md border bg-sunken"
        style={{ maxWidth: `${(MAX_HEIGHT_REM * image.width) / image.height}rem` }}
      >
        <img
          key={image.url}
          src={image.url}
          width={image.width}
          height={image.height}
          loading="lazy"
          alt={`The screen ${side} step ${step.index + 1}`}
          className="h-auto w-full"
        />
        {regions.map(
          (region, position) =>
            region.image === side && (
              <div
                key={position}
                className="absolute border-2 border-dashed border-surface outline-2 outline-neutral"
                style={boxStyle(region.box)}
              />
            ),
        )}
        {side === "before" && <ActionMarks actions={step.actions} />}
      </a>
      {sides.length > 1 && <Segmented label="Screen" value={side} onChange={setSide} options={sides} />}
    </div>
  );
}

const whole = (): void => {};

/** One step, away from its run. */
function StepExcerpt({ step, evidence }: StepExcerptProps): ReactNode {
  return (
    <div className="flex items-start gap-4 @max-xl:flex-col">
      <Screens step={step} evidence={evidence} />
      <div
        role="group"
        aria-label={`Step ${step.index + 1}`}
        tabIndex={0}
        className="max-h-72 w-full min-w-0 overflow-y-auto text-[13px]"
      >
        <p className="mb-1.5 text-xs font-semibold">Step {step.index + 1}</p>
        <StepText step={step} onOpen={whole} />
      </div>
    </div>
  );
}

interface WithStepProps {
  step: StepView | null;
  evidence?: Evidence[];
  children: ReactNode;
}

/** Words about a step, with the step beside them. */
export function WithStep({ step, evidence, children }: WithStepProps): ReactNode {
  return (
    <div className="flex max-lg:flex-col">
      <div
        className={`flex min-w-0 flex-col gap-2.5 p-4 ${step ? "shrink-0 lg:w-5/12" : "max-w-3xl flex-1"}`}
      >
        {children}
      </div>
      {step && (
        <div className="@container min-w-0 flex-1 bg-canvas/60 p-4 max-lg:border-t lg:border-l">
          <StepExcerpt step={step} evidence={evidence} />
        </div>
      )}
    </div>
  );
}
