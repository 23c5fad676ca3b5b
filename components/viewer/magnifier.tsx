import type { ReactNode } from "react";
import type { Point } from "@/lib/domain/trajectory/schema";
import type { ImageView } from "@/lib/domain/trajectory/view";
import { percent } from "./geometry";

/** The share of the screenshot's longer side that fits across the magnifier. */
const FIELD = 0.13;
const TICK = "absolute bg-gold ring-1 ring-on-gold";

/** Sits beside the text rather than over the screenshot, where it would hide evidence. */
export function Magnifier({ image, point }: { image?: ImageView; point: Point }): ReactNode {
  if (!image || "missing" in image) return null;
  return (
    <div
      data-testid="magnifier"
      className="relative hidden max-h-[18cqw] w-1/4 max-w-80 shrink-0 overflow-hidden border-b border-l bg-sunken @xl:block"
    >
      <img
        key={image.url}
        src={image.url}
        alt="The target, magnified"
        decoding="sync"
        className="absolute top-1/2 left-1/2 max-w-none"
        style={{
          width: percent(Math.min(1, image.width / image.height) / FIELD),
          translate: `${percent(-point.x)} ${percent(-point.y)}`,
        }}
      />
      <div className="absolute top-1/2 left-1/2">
        <div className={`${TICK} -top-px left-4 h-0.5 w-2.5`} />
        <div className={`${TICK} -top-px right-4 h-0.5 w-2.5`} />
        <div className={`${TICK} top-4 -left-px h-2.5 w-0.5`} />
        <div className={`${TICK} bottom-4 -left-px h-2.5 w-0.5`} />
      </div>
    </div>
  );
}
