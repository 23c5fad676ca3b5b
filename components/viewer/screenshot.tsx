import clsx from "clsx";
import { ImageOff } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Evidence } from "@/lib/domain/cells/cell";
import type { Box } from "@/lib/domain/trajectory/schema";
import type { ImageView, StepView } from "@/lib/domain/trajectory/view";
import { ActionMarks } from "./action-marks";
import { boxStyle, percent, type Zoom } from "./geometry";
import { useStagePointer } from "./use-stage-pointer";

export type Side = "before" | "after";

interface Props {
  step: StepView;
  side: Side;
  zoom: Zoom;
  onZoom(zoom: Zoom): void;
  changes?: Box[];
  evidence?: Evidence[];
  onEvidence?(evidence: Evidence): void;
}

function Absent({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      role="status"
      className="flex size-full flex-col items-center justify-center gap-2 p-4 text-center text-muted"
    >
      <ImageOff aria-hidden className="size-5" />
      {children}
    </div>
  );
}

const REGION = "absolute border-2 border-dashed border-surface bg-neutral/10 outline-2 outline-neutral";

function Frame(props: Props & { image: Exclude<ImageView, { missing: true }>; onError(): void }): ReactNode {
  const { step, side, image, zoom, onZoom, changes, evidence, onEvidence, onError } = props;
  const frame = useRef<HTMLDivElement>(null);
  const onRegion =
    onEvidence && ((box: Box) => onEvidence({ kind: "region", step: step.index, image: side, box }));
  const { draft, handlers } = useStagePointer({ frame, zoom, onZoom, onRegion });
  const aspect = image.width / image.height;
  const regions = evidence?.flatMap((item) =>
    item.kind === "region" && item.step === step.index && item.image === side ? [item.box] : [],
  );
  return (
    <div
      ref={frame}
      {...handlers}
      className={clsx(
        "absolute top-1/2 left-1/2 touch-none select-none *:pointer-events-none",
        onEvidence ? "cursor-crosshair" : zoom.scale > 1 && "cursor-grab",
      )}
      style={{
        width: `calc(min(100cqw, 100cqh * ${aspect}) * ${zoom.scale})`,
        aspectRatio: aspect,
        translate: `${percent(-zoom.x)} ${percent(-zoom.y)}`,
      }}
    >
      {/* A new element for each picture, so that a slow one never leaves the last step's under these marks. */}
      <img
        key={image.url}
        src={image.url}
        alt={`The screen ${side} step ${step.index + 1}`}
        decoding="sync"
        data-testid="screenshot"
        data-step={step.index}
        data-side={side}
        className="absolute inset-0 size-full"
        onError={onError}
      />
      {changes?.map((box, position) => (
        <div
          key={position}
          data-testid="changed-region"
          className="absolute border-2 border-bad bg-bad/5 outline outline-surface"
          style={boxStyle(box)}
        />
      ))}
      {regions?.map((box, position) => (
        <div key={position} data-testid="evidence-region" className={REGION} style={boxStyle(box)} />
      ))}
      {side === "before" && <ActionMarks actions={step.actions} />}
      {draft && <div className={REGION} style={boxStyle(draft)} />}
    </div>
  );
}

export function Screenshot(props: Props): ReactNode {
  const [failed, setFailed] = useState<ImageView>();
  const image = props.step[props.side];
  return (
    <div className="relative min-h-0 min-w-0 flex-1 overflow-hidden bg-sunken [container-type:size]">
      {!image ? (
        <Absent>No screenshot was recorded for this step.</Absent>
      ) : "missing" in image ? (
        <Absent>This screenshot is missing: it was not among the imported files.</Absent>
      ) : failed === image ? (
        <Absent>
          This screenshot could not be loaded.
          <Button size="sm" onClick={() => setFailed(undefined)}>
            Try again
          </Button>
        </Absent>
      ) : (
        <Frame {...props} image={image} onError={() => setFailed(image)} />
      )}
    </div>
  );
}
