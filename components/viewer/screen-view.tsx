import { ChevronLast, Columns2, Diff, Pause, Play, ScanSearch, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Segmented } from "@/components/ui/segmented";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { StepView } from "@/lib/domain/trajectory/view";
import { command, CommandButton, Toolbar } from "./commands";
import { lastClaim, lastScreen } from "./ending";
import { boxBetween, FIT, pan, targetOf, zoomTo } from "./geometry";
import { Magnifier } from "./magnifier";
import { usePreference } from "./preferences";
import { urlOf } from "./preload";
import { Screenshot, type Side } from "./screenshot";
import { attachCommand, selectedEvidence } from "./selection";
import { StepFacts, StepText } from "./step-text";
import { useChanges, type Changes } from "./use-changes";
import { usePlayback, useScreenState } from "./use-screen-state";
import type { ViewProps } from "./view-props";

const TARGET_SCALE = 2.5;
const PAN_STEP = 0.2;
const PANS = [
  ["left", -1, 0],
  ["right", 1, 0],
  ["up", 0, -1],
  ["down", 0, 1],
] as const;
const SCROLLER = "@container min-h-0 min-w-0 flex-1 overflow-y-auto px-3 py-2.5 -outline-offset-2";

function changeNotice(changes: Changes | undefined): string | undefined {
  if (changes === "failed") return "Could not compare";
  return changes?.length === 0 ? "No visible change" : undefined;
}

function aspectOf({ before, after }: StepView): number | undefined {
  const image = [before, after].find((candidate) => candidate && "url" in candidate);
  return image && "url" in image ? image.width / image.height : undefined;
}

export function ScreenView(props: ViewProps & { step: StepView; visit: number }): ReactNode {
  const { run, opened, step, index, onIndexChange, evidence, onEvidence, tools } = props;
  const [{ after, chosen, final, zoom }, change] = useScreenState(
    `${props.visit} ${index} ${props.opensAfter}`,
    props.ending,
  );
  const [sideBySide, setSideBySide] = usePreference("sideBySide");
  const [showChanges, setShowChanges] = usePreference("changes");
  const [magnify, setMagnify] = usePreference("magnifier");
  const count = run.steps.length;
  const [playing, togglePlaying] = usePlayback(props.visit, index, count, onIndexChange);

  const ending = final ? lastScreen(opened.steps) : undefined;
  const hasBoth = Boolean(step.before && step.after) && !ending;
  const comparable = hasBoth && Boolean(urlOf(step.before) && urlOf(step.after));
  const onlyAfter = !urlOf(step.before) && Boolean(urlOf(step.after) ?? (!step.before && step.after));
  const pictured = ending?.step ?? step;
  // A reader's step opens on the screens that its evidence is drawn on.
  const cites = (image: Side): boolean =>
    !onEvidence &&
    !chosen &&
    Boolean(evidence?.some((item) => item.kind === "region" && item.step === index && item.image === image));
  const opensAfter = cites("after") || (props.opensAfter && !chosen && Boolean(urlOf(step.after)));
  const side: Side = ending?.side ?? (onlyAfter !== after || opensAfter ? "after" : "before");
  const split = (sideBySide || (cites("before") && cites("after"))) && hasBoth;
  const changes = useChanges(showChanges && comparable ? urlOf(step.before) : undefined, urlOf(step.after));
  const target = urlOf(step.before) && !ending ? targetOf(step.actions) : undefined;
  const zoomed = zoom.scale > 1;

  function showSide(next: Side): void {
    setSideBySide(false);
    change({ after: (next === "after") !== onlyAfter, chosen: true });
  }

  function toggleSplit(): void {
    setSideBySide(!split);
    change({ chosen: true });
  }

  /** The selected text; else what is zoomed in on; else the action's target; else the whole screen. */
  function attach(): void {
    const selected = selectedEvidence();
    if (selected) return onEvidence?.(selected);
    if (!urlOf(pictured[side])) return;
    const reach = 0.5 / zoom.scale;
    const inView = boxBetween(
      { x: zoom.x - reach, y: zoom.y - reach },
      { x: zoom.x + reach, y: zoom.y + reach },
    );
    const box = !zoomed && side === "before" && target ? target.box : inView;
    onEvidence?.({ kind: "region", step: pictured.index, image: side, box });
  }

  const commands = {
    side: command(
      "side",
      "b",
      "Before or after",
      () => showSide(side === "after" ? "before" : "after"),
      hasBoth,
    ),
    split: command("split", "v", "Side by side", toggleSplit, hasBoth),
    changes: command("changes", "d", "Changed regions", () => setShowChanges(!showChanges), comparable),
    magnify: command("magnify", "m", "Magnifier", () => setMagnify(!magnify)),
    zoom: command("zoom", "z", zoomed ? "Reset the zoom" : "Zoom to the target", () =>
      change({ zoom: zoomed ? FIT : zoomTo(target?.point ?? FIT, TARGET_SCALE) }),
    ),
    play: command("play", "p", playing ? "Pause" : "Play through", togglePlaying, count > 1),
    final: command("final", "f", "Final claim and screen", () => change({ final: !final, zoom: FIT })),
  };
  const stride = PAN_STEP / zoom.scale;
  useShortcuts([
    ...Object.values(commands),
    attachCommand(attach, Boolean(onEvidence)),
    ...PANS.map(([way, dx, dy]) => ({
      ...command(
        `pan-${way}`,
        `shift+${way}`,
        `Pan ${way}`,
        () => change({ zoom: pan(zoom, dx * stride, dy * stride) }),
        zoomed,
      ),
      repeat: true,
    })),
  ]);

  const screenshot = (shown: Side): ReactNode => (
    <Screenshot
      step={pictured}
      side={shown}
      zoom={zoom}
      onZoom={(next) => change({ zoom: next })}
      changes={Array.isArray(changes) ? changes : undefined}
      evidence={evidence}
      onEvidence={onEvidence}
    />
  );
  const claim = ending && lastClaim(opened.steps);
  const told = claim?.message ? { ...claim, context: undefined, reasoning: undefined } : (claim ?? step);
  const text = (
    <div
      key={`${props.visit} ${told.index}`}
      data-scroller
      role="region"
      aria-label="Text of the step"
      tabIndex={0}
      className={SCROLLER}
    >
      {ending && (
        <p className="mb-2 text-xs font-semibold">
          {told.message
            ? `Final claim, from step ${told.index + 1}`
            : "The agent made no claim. Its last step:"}
        </p>
      )}
      <StepText
        step={told}
        closing={told.index === count - 1 ? run.closing : undefined}
        opening={opened.openings.get(told.index)}
        onOpen={opened.open}
        shallow={!ending}
      />
    </div>
  );
  const notice =
    onlyAfter && side === "after" ? "After the action: no screen from before it" : changeNotice(changes);
  const aspect = aspectOf(pictured);

  return (
    <>
      <Toolbar>
        <div className="mr-auto flex items-center gap-2 pr-2">
          <span className="text-xs font-semibold whitespace-nowrap tabular-nums">
            {ending ? `Last screen, ${side} step ${pictured.index + 1}` : `Step ${index + 1} of ${count}`}
          </span>
          {!ending && <StepFacts step={step} onIndexChange={onIndexChange} />}
          {!ending && notice && <Badge tone="neutral">{notice}</Badge>}
        </div>
        {hasBoth && !split && (
          <Segmented
            label="Screen"
            className="mr-1"
            value={side}
            onChange={showSide}
            options={[
              { value: "before", label: "Before", title: "Before (B)" },
              { value: "after", label: "After", title: "After (B)" },
            ]}
          />
        )}
        <CommandButton command={commands.split} icon={Columns2} pressed={split} />
        <CommandButton command={commands.changes} icon={Diff} pressed={showChanges && comparable} />
        <CommandButton command={commands.magnify} icon={ScanSearch} pressed={magnify} />
        <CommandButton command={commands.zoom} icon={zoomed ? ZoomOut : ZoomIn} />
        <CommandButton command={commands.play} icon={playing ? Pause : Play} />
        <CommandButton command={commands.final} icon={ChevronLast} pressed={final} />
        <span className="mx-1 h-4 border-l" />
        {tools}
      </Toolbar>
      {ending ? (
        <div className="flex min-h-0 flex-1">
          <div className="flex w-2/3 border-r">{screenshot(side)}</div>
          {text}
        </div>
      ) : (
        <>
          <div
            className="flex min-h-24 w-full divide-x border-b"
            style={{
              height: aspect && `calc(100cqw / ${split ? aspect * 2 : aspect} + ${split ? 24 : 0}px)`,
            }}
          >
            {split
              ? (["before", "after"] as const).map((shown) => (
                  <div key={shown} className="flex min-w-0 flex-1 flex-col">
                    <p className="bg-sunken px-3 text-xs leading-6 font-medium text-muted capitalize">
                      {shown}
                    </p>
                    {screenshot(shown)}
                  </div>
                ))
              : screenshot(side)}
          </div>
          <div className="flex min-h-[max(8.5rem,22%)] flex-1 basis-0">
            {text}
            {magnify && target && <Magnifier image={step[side]} point={target.point} />}
          </div>
        </>
      )}
    </>
  );
}
