import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { JsonTree } from "@/components/text/json-tree";
import { RichText } from "@/components/text/rich-text";
import { hasArguments } from "@/components/viewer/action-text";
import { boxStyle, percent } from "@/components/viewer/geometry";
import type { Turn } from "@/lib/domain/trajectory/turn";
import type { ImageView } from "@/lib/domain/trajectory/view";
import { describeTurn } from "@/lib/domain/turns/describe";
import { aimedAction, centreOf } from "@/lib/domain/turns/places";

// Marks lie on a screenshot, which has no dark mode, so their colours are fixed.
const TONES = {
  recorded: { edge: "border-gold", chip: "bg-on-gold text-gold", swatch: "bg-gold" },
  good: { edge: "border-emerald-400", chip: "bg-emerald-800 text-white", swatch: "bg-emerald-400" },
  bad: { edge: "border-rose-400", chip: "bg-rose-800 text-white", swatch: "bg-rose-400" },
};
type Tone = keyof typeof TONES;
const EDGED = "absolute border-2 shadow-[0_0_0_1.5px_var(--on-gold)]";

function Marks({ turn, name, tone }: { turn: Turn; name: string; tone: Tone }): ReactNode {
  const { edge, chip } = TONES[tone];
  const aimed = aimedAction(turn);
  const box = aimed?.target?.box;
  const point = aimed?.points?.at(-1) ?? (box && centreOf(box));
  // One name goes above its mark and the other below, so that neighbours stay readable.
  const above = point && (tone === "recorded" ? point.y > 0.08 : point.y > 0.92);
  // At an edge both are on one side, so the one that changed sides stands further off.
  const gap = above === (tone === "recorded") ? 14 : 32;
  return (
    <>
      {turn.actions.map(({ points = [], target }, position) => (
        <div key={position}>
          {target?.box && (
            <div
              className={clsx(EDGED, edge, "-m-0.5 box-content rounded-xs")}
              style={boxStyle(target.box)}
            />
          )}
          {/* A ring inside a box would only hide the element's name. */}
          {(target?.box && points.length === 1 ? [] : points).map(({ x, y }, at) => (
            <div
              key={at}
              className={clsx(EDGED, edge, "size-4 -translate-1/2 rounded-full")}
              style={{ left: percent(x), top: percent(y) }}
            />
          ))}
        </div>
      ))}
      {point && (
        <span
          className={clsx(
            "absolute rounded-sm px-1.5 text-[11px] leading-4 font-semibold whitespace-nowrap",
            chip,
          )}
          style={{
            left: percent(point.x),
            top: percent(point.y),
            translate: `${percent(-point.x)} ${above ? `calc(-100% - ${gap}px)` : `${gap}px`}`,
          }}
        >
          {name}
        </span>
      )}
    </>
  );
}

export interface TurnPairProps {
  /** The screen before the step. */
  image?: ImageView;
  recorded: Turn;
  other: Turn;
  /** What the other turn is called. */
  name?: string;
  tone?: "good" | "bad";
}

export type Picture = Exclude<ImageView, { missing: true }>;
export const pictureOf = (image?: ImageView): Picture | undefined =>
  image && "url" in image ? image : undefined;

/** Both turns on one screenshot. What is put inside is placed in fractions of it. */
export function TurnScreen({
  image,
  recorded,
  other,
  name = "Better",
  tone = "good",
  className,
  style,
  children,
  ...rest
}: Omit<TurnPairProps, "other"> & { image: Picture; other?: Turn } & ComponentProps<"div">): ReactNode {
  return (
    <div
      className={clsx(
        "relative overflow-hidden rounded-md bg-sunken ring ring-line select-none *:pointer-events-none",
        className,
      )}
      style={{ aspectRatio: image.width / image.height, ...style }}
      {...rest}
    >
      <img
        key={image.url}
        src={image.url}
        alt="The screen before the step"
        className="absolute inset-0 size-full"
      />
      <Marks turn={recorded} name="Recorded" tone="recorded" />
      {other && <Marks turn={other} name={name} tone={tone} />}
      {children}
    </div>
  );
}

/** A turn under its name: in a few words beside a screenshot, and otherwise in full. */
export function TurnText({
  turn,
  name,
  tone,
  brief,
}: {
  turn: Turn;
  name: string;
  tone: Tone;
  brief?: boolean;
}): ReactNode {
  return (
    <div
      role="group"
      aria-label={name}
      className="min-w-0 rounded-md border bg-canvas px-2.5 py-1.5 text-[13px]"
    >
      <p className="flex items-center gap-1.5 text-xs font-medium text-muted">
        <span className={clsx("size-2 rounded-full", TONES[tone].swatch)} /> {name}
      </p>
      {brief && turn.actions.length > 0 ? (
        <p className="wrap-anywhere">{describeTurn(turn, 300)}</p>
      ) : (
        turn.actions.map((action, position) => (
          <div key={position} className="mt-1">
            <p className="text-mono font-semibold text-accent">{action.type}</p>
            {hasArguments(action) && typeof action.args === "object" ? (
              <JsonTree value={action.args} />
            ) : (
              <RichText text={action.raw ?? String(action.args ?? "")} kind="code" />
            )}
          </div>
        ))
      )}
      {turn.message && <p className="whitespace-pre-wrap wrap-anywhere">“{turn.message}”</p>}
    </div>
  );
}

/** A recorded turn and another: on one screenshot where there is one, and side by side as text. */
export function TurnPair(props: TurnPairProps): ReactNode {
  const { recorded, other, name = "Better", tone = "good" } = props;
  const image = pictureOf(props.image);
  return (
    <div className="@container flex flex-col gap-2">
      {image && <TurnScreen {...props} image={image} />}
      <div className="grid gap-2 @md:grid-cols-2">
        <TurnText turn={recorded} name="Recorded" tone="recorded" brief={Boolean(image)} />
        <TurnText turn={other} name={name} tone={tone} brief={Boolean(image)} />
      </div>
    </div>
  );
}
