import { useEffect } from "react";
import { type LazyModule, useModule } from "@/components/text/lazy-module";
import { AFTER_PAINT_MS } from "@/lib/client/after-paint";

/**
 * A dialog's code stays out of the first load, and is fetched at the first key press: in time
 * that what is typed into the dialog does not reach the labels, and that it is there offline.
 */
export function useDialogModule<Module>(lazy: LazyModule<Module>, open: boolean): Module | undefined {
  useEffect(() => {
    const load = (): void => void setTimeout(lazy.load, AFTER_PAINT_MS);
    addEventListener("keydown", load, { once: true, capture: true });
    return () => removeEventListener("keydown", load, { capture: true });
  }, [lazy]);
  return useModule(lazy, open);
}
