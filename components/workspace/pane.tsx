import clsx from "clsx";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { clamp } from "@/components/viewer/geometry";
import { useStored } from "./use-stored";

const KEY_STEP_PX = 16;

interface PaneProps {
  /** Names the pane, and its remembered width. */
  label: string;
  /** The side of the window that it keeps to. */
  side: "left" | "right";
  widths: { min: number; usual: number; max: number };
  children: ReactNode;
}

export function Pane({ label, side, widths: { min, usual, max }, children }: PaneProps): ReactNode {
  const [stored, store] = useStored(`pane.${label}`);
  const pane = useRef<HTMLElement>(null);
  const width = clamp(Number(stored) || usual, min, max);
  const resize = (next: number): void => store(String(Math.round(clamp(next, min, max))));

  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent): void {
    const box = pane.current?.getBoundingClientRect();
    if (box && currentTarget.hasPointerCapture(pointerId))
      resize(side === "left" ? clientX - box.left : box.right - clientX);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = side === "left" ? KEY_STEP_PX : -KEY_STEP_PX;
    const next = { ArrowRight: width + step, ArrowLeft: width - step, Home: min, End: max }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    resize(next);
  }

  return (
    <section
      ref={pane}
      aria-label={label}
      style={{ width, minWidth: min }}
      className={clsx("relative flex min-h-0 flex-col bg-surface", side === "left" ? "border-r" : "border-l")}
    >
      {children}
      <div
        role="separator"
        tabIndex={0}
        aria-label={`Width of ${label.toLowerCase()}`}
        aria-orientation="vertical"
        aria-valuenow={width}
        aria-valuemin={min}
        aria-valuemax={max}
        className={clsx(
          "absolute inset-y-0 z-10 w-1.25 cursor-col-resize touch-none outline-none hover:bg-gold/60 focus-visible:bg-accent active:bg-gold",
          side === "left" ? "-right-0.75" : "-left-0.75",
        )}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={onPointerMove}
        onDoubleClick={() => resize(usual)}
        onKeyDown={onKeyDown}
      />
    </section>
  );
}
