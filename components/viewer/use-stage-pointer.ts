import { useEffect, useEffectEvent, useState, type ComponentProps, type RefObject } from "react";
import type { Box, Point } from "@/lib/domain/trajectory/schema";
import { boxBetween, FIT, pan, zoomAbout, zoomTo, type Zoom } from "./geometry";

const MIN_REGION_PX = 6;

interface Options {
  frame: RefObject<HTMLElement | null>;
  zoom: Zoom;
  onZoom(zoom: Zoom): void;
  onRegion?(box: Box): void;
}

/** The wheel zooms; a drag marks a region, or pans when shift is held or nothing can be marked. */
export function useStagePointer({ frame, zoom, onZoom, onRegion }: Options): {
  draft?: Box;
  handlers: ComponentProps<"div">;
} {
  const [drag, setDrag] = useState<{ from: Point; to: Point; pans: boolean }>();
  const bounds = (): DOMRect => frame.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);

  function locate({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top, width, height } = bounds();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  }

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    onZoom(zoomAbout(zoom, locate(event), Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002))));
  });
  useEffect(() => {
    // React's wheel listener is passive, and a pinch would zoom the whole page as well.
    const element = frame.current;
    const listener = (event: WheelEvent): void => onWheel(event);
    element?.addEventListener("wheel", listener, { passive: false });
    return () => element?.removeEventListener("wheel", listener);
  }, [frame]);

  return {
    draft: drag && !drag.pans ? boxBetween(drag.from, drag.to) : undefined,
    handlers: {
      // Keeps the focus in the note that the region is meant for.
      onMouseDown: (event) => event.preventDefault(),
      onPointerDown(event) {
        if (event.button > 1) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        const from = locate(event);
        setDrag({ from, to: from, pans: !onRegion || event.shiftKey || event.button === 1 });
      },
      onPointerMove(event) {
        if (!drag) return;
        const to = locate(event);
        if (drag.pans) onZoom(pan(zoom, drag.from.x - to.x, drag.from.y - to.y));
        else setDrag({ ...drag, to });
      },
      onPointerUp(event) {
        setDrag(undefined);
        if (!drag || drag.pans) return;
        const box = boxBetween(drag.from, locate(event));
        const { width, height } = bounds();
        if (Math.min(box.width * width, box.height * height) >= MIN_REGION_PX) onRegion?.(box);
      },
      onPointerCancel: () => setDrag(undefined),
      onDoubleClick: (event) => onZoom(zoom.scale > 1 ? FIT : zoomTo(locate(event), 2.5)),
    },
  };
}
