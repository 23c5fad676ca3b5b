import { useCallback, useLayoutEffect, useMemo, useRef } from "react";
import { useStateFor } from "@/lib/client/use-state-for";
import type { RunView, StepView } from "@/lib/domain/trajectory/view";

export type Opening = "loading" | "failed" | "open";

export interface OpenedSteps {
  /** The run's steps, whole wherever they have been loaded. */
  steps: StepView[];
  openings: ReadonlyMap<number, Opening>;
  open(index: number): void;
  close(index: number): void;
}

export function useOpenedSteps(run: RunView, loadStep: (index: number) => Promise<StepView>): OpenedSteps {
  const [whole, setWhole] = useStateFor<ReadonlyMap<number, StepView>>(run.steps, () => new Map());
  const [openings, setOpenings] = useStateFor<ReadonlyMap<number, Opening>>(run.steps, () => new Map());
  const steps = useMemo(() => run.steps.map((step, index) => whole.get(index) ?? step), [run.steps, whole]);

  // `open` keeps its identity, so that a key press does not render every step of a transcript again.
  const latest = useRef({ steps, openings, loadStep });
  useLayoutEffect(() => {
    latest.current = { steps, openings, loadStep };
  });
  const open = useCallback(
    (index: number) => {
      const { steps, openings, loadStep } = latest.current;
      const mark = (opening: Opening): void => setOpenings((old) => new Map(old).set(index, opening));
      if (openings.get(index) === "loading") return;
      if (!steps[index]?.clipped) return mark("open");
      mark("loading");
      loadStep(index).then(
        (step) => {
          setWhole((old) => new Map(old).set(index, step));
          mark("open");
        },
        () => mark("failed"),
      );
    },
    [setWhole, setOpenings],
  );

  const close = (index: number): void =>
    setOpenings((old) => new Map([...old].filter(([at]) => at !== index)));
  return { steps, openings, open, close };
}
