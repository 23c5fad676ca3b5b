import { useState } from "react";
import { clamp } from "@/components/viewer/geometry";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";

/** The step in view, with the keys that walk through the run. */
export function useSteps(count: number): [number, (step: number) => void] {
  const [step, setStep] = useState(0);
  const walk = (by: number): void => setStep(clamp(step + by, 0, Math.max(count - 1, 0)));
  const group = "Move";
  useShortcuts([
    {
      id: "inspect.next",
      keys: ["j", "down", "right"],
      label: "Next step",
      group,
      repeat: true,
      run: () => walk(1),
    },
    {
      id: "inspect.previous",
      keys: ["k", "up", "left"],
      label: "Previous step",
      group,
      repeat: true,
      run: () => walk(-1),
    },
  ]);
  return [step, setStep];
}
