import { useEffect, useEffectEvent, useState } from "react";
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
  index: number,
  ending = false,
): [ScreenState, (change: Partial<ScreenState>) => void] {
  const [held, setHeld] = useState<ScreenState & { index: number; ending: boolean }>();
  if (held && (held.index !== index || held.ending !== ending)) setHeld(undefined);
  const fresh = { ...FRESH, final: ending };
  return [held ?? fresh, (change) => setHeld((old) => ({ ...(old ?? fresh), ...change, index, ending }))];
}

/** Plays until the last step, or until the person moves to a step themselves. */
export function usePlayback(
  index: number,
  count: number,
  onIndexChange: (index: number) => void,
): [boolean, () => void] {
  const [shown, setShown] = useState<{ from: number; to: number }>();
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
