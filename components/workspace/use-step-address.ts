import { useEffect, useEffectEvent, useLayoutEffect } from "react";
import { onThisPage } from "@/lib/client/on-this-page";

const SETTLE_MS = 250;

function write(step: number | null): void {
  const url = new URL(location.href);
  if (step === null) url.searchParams.delete("step");
  else url.searchParams.set("step", String(step + 1));
  // Given its own state back, Next's router leaves the change alone and renders nothing.
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/** Opens on the step that the address names, then keeps the address on the step in view. */
export function useStepAddress(
  taskId: string,
  step: number,
  count: number,
  onStep: (step: number) => void,
): void {
  const follow = useEffectEvent(() => {
    const linked = Number(new URLSearchParams(location.search).get("step")) - 1;
    if (Number.isInteger(linked) && linked >= 0 && linked < count && linked !== step) onStep(linked);
  });
  useLayoutEffect(() => {
    follow();
    return onThisPage(() => write(null));
  }, []);

  useEffect(() => {
    if (count === 0) return;
    const settle = onThisPage(() => write(step));
    const timer = setTimeout(settle, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [taskId, step, count]);
}
