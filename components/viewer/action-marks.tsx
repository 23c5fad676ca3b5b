import clsx from "clsx";
import { useId, type ReactNode } from "react";
import type { Point } from "@/lib/domain/trajectory/schema";
import type { ActionView } from "@/lib/domain/trajectory/view";
import { captionOf } from "./action-text";
import { boxStyle, percent } from "./geometry";

// Gold between two dark edges shows on any screenshot, and the hollow middle leaves the target readable.
const EDGED = "border-2 border-gold shadow-[0_0_0_1.5px_var(--on-gold),inset_0_0_0_1px_var(--on-gold)]";
const CHIP =
  "rounded-sm bg-on-gold px-1.5 py-0.5 text-[11px] leading-4 font-semibold whitespace-pre text-gold ring-1 ring-gold/70";
const MAX_UNPLACED = 6;

const at = ({ x, y }: Point): { left: string; top: string } => ({ left: percent(x), top: percent(y) });

function Path({ points }: { points: Point[] }): ReactNode {
  const arrow = useId();
  const segments = points.slice(1).map((to, position) => {
    const from = points[position] ?? to;
    return { x1: percent(from.x), y1: percent(from.y), x2: percent(to.x), y2: percent(to.y) };
  });
  return (
    <svg aria-hidden className="absolute inset-0 size-full overflow-visible" strokeLinecap="round">
      <marker id={arrow} orient="auto" markerUnits="userSpaceOnUse" overflow="visible">
        <path d="M1 0-11 6v-12z" className="fill-gold stroke-on-gold" />
      </marker>
      {segments.map((segment, position) => (
        <line key={position} {...segment} strokeWidth={4.5} className="stroke-on-gold" />
      ))}
      {segments.map((segment, position) => (
        <line
          key={position}
          {...segment}
          strokeWidth={2}
          className="stroke-gold"
          markerEnd={position === segments.length - 1 ? `url(#${arrow})` : undefined}
        />
      ))}
    </svg>
  );
}

/** Actions at one place share one caption, so that a move and its click do not print over each other. */
function captionsByPlace(actions: ActionView[]): { point?: Point; lines: string[] }[] {
  const places = new Map<string, { point?: Point; lines: string[] }>();
  for (const [position, action] of actions.entries()) {
    const box = action.target?.box;
    const point = action.points?.[0] ?? (box && { x: box.x + box.width / 2, y: box.y + box.height / 2 });
    if (!point && !["type", "key", "scroll"].includes(action.type)) continue;
    const key = point ? `${Math.round(point.x * 100)},${Math.round(point.y * 100)}` : "";
    const place = places.get(key) ?? { point, lines: [] };
    place.lines.push((actions.length > 1 ? `${position + 1}  ` : "") + captionOf(action));
    places.set(key, place);
  }
  return [...places.values()];
}

function Caption({ point, lines }: { point?: Point; lines: string[] }): ReactNode {
  const text = lines.slice(0, MAX_UNPLACED).join("\n") + (lines.length > MAX_UNPLACED ? "\n…" : "");
  if (!point) {
    return (
      <span
        data-testid="action-caption"
        className={clsx(CHIP, "absolute bottom-3 left-1/2 -translate-x-1/2")}
      >
        {text}
      </span>
    );
  }
  const dx = point.x > 0.6 ? "calc(-100% - 12px)" : "12px";
  const dy = point.y > 0.8 ? "calc(-100% - 14px)" : "14px";
  return (
    <span
      data-testid="action-caption"
      className={clsx(CHIP, "absolute")}
      style={{ ...at(point), translate: `${dx} ${dy}` }}
    >
      {text}
    </span>
  );
}

/** Placed in fractions of the parent, which must be exactly the size of the screenshot. */
export function ActionMarks({ actions }: { actions: ActionView[] }): ReactNode {
  return (
    <>
      {actions.map(({ type, points = [], target }, position) => (
        <div key={position}>
          {target?.box && <div className={clsx("absolute rounded-xs", EDGED)} style={boxStyle(target.box)} />}
          {points.length > 1 && <Path points={points} />}
          {points[0] && (
            <div
              data-testid="action-mark"
              data-type={type}
              style={at(points[0])}
              className={clsx(
                "absolute -translate-1/2 rounded-full",
                EDGED,
                type === "move" || points.length > 1 ? "size-4" : "size-7",
                /^(double|triple)_click$/.test(type) && "outline-2 outline-offset-3 outline-gold",
              )}
            />
          )}
        </div>
      ))}
      {captionsByPlace(actions).map((place, position) => (
        <Caption key={position} {...place} />
      ))}
    </>
  );
}
