import { useEffect } from "react";
import { AFTER_PAINT_MS } from "@/lib/client/after-paint";
import { type LazyModule, useModule } from "./lazy-module";

/**
 * Code that stays out of the first load, and is fetched at the first key press or click: in time
 * that what is typed into a dialog does not reach the labels, and that it is there offline.
 */
export function useEarlyModule<Module>(lazy: LazyModule<Module>, needed: boolean): Module | undefined {
  useEffect(() => {
    const ended = new AbortController();
    const load = (): void => void setTimeout(lazy.load, AFTER_PAINT_MS);
    for (const type of ["keydown", "pointerdown"])
      addEventListener(type, load, { once: true, capture: true, signal: ended.signal });
    return () => ended.abort();
  }, [lazy]);
  return useModule(lazy, needed);
}
