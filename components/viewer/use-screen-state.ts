import { useEffect, useEffectEvent } from "react";
import { useStateFor } from "@/lib/client/use-state-for";
import { FIT, type Zoom } from "./geometry";

const PLAY_MS = 1200;

interface ScreenState {
  after: boolean;
  /** The person chose which screens to see. */
  chosen: boolean;
  final: boolean;
  zoom: Zoom;
}

const FRESH: ScreenState = { after: false, chosen: false, final: false, zoom: FIT };

/** Every step opens on its whole screen, with the action on it: a leftover zoom would hide evidence. */
export function useScreenState(
  step: string,
  ending = false,
): [ScreenState, (change: Partial<ScreenState>) => void] {
  const [state, setState] = useStateFor(`${step} ${ending}`, () => ({ ...FRESH, final: ending }));
  return [state, (change) => setState((old) => ({ ...old, ...change }))];
}

/** Plays until the last step, or until the person moves to a step themselves. */
export function usePlayback(
  visit: number,
  index: number,
  count: number,
  onIndexChange: (index: number) => void,
): [boolean, () => void] {
  const [shown, setShown] = useStateFor<{ from: number; to: number } | undefined>(visit, () => undefined);
  if (shown && index !== shown.from && index !== shown.to) setShown(undefined);
  const playing = shown !== undefined;

  function show(to: number): void {
    setShown(to < count - 1 ? { from: index, to } : undefined);
    onIndexChange(to);
  }
  const advance = useEffectEvent(() => show(index + 1));
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => advance(), PLAY_MS);
    return () => clearTimeout(timer);
  }, [playing, index]);

  // Once the step asked for is on screen, going back to the one before it also counts as taking over.
  if (shown && index === shown.to && shown.from !== index) setShown({ from: index, to: index });
  return [playing, () => (playing ? setShown(undefined) : show(index < count - 1 ? index + 1 : 0))];
}
