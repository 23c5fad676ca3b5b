const EVENTS = ["keydown", "pointerdown", "wheel"];
const BEAT_MS = 60_000;

/** Calls back about once a minute while the person is doing something, and never while they are away. */
export function whileActive(beat: () => void, signal: AbortSignal): void {
  let last = Date.now();
  function onActivity(): void {
    if (Math.abs(Date.now() - last) < BEAT_MS) return;
    last = Date.now();
    beat();
  }
  for (const name of EVENTS) addEventListener(name, onActivity, { signal, capture: true, passive: true });
}
