import { useCallback, useState } from "react";

type Change<Value> = Value | ((old: Value) => Value);

/** State that starts again when `key` changes, where mounting the whole screen again would be too slow. */
export function useStateFor<Value>(
  key: unknown,
  first: () => Value,
): [Value, (change: Change<Value>) => void] {
  const [held, setHeld] = useState(() => ({ key, value: first() }));
  const set = useCallback(
    (change: Change<Value>) =>
      // An answer that arrives late belongs to the key that asked for it.
      setHeld((old) =>
        old.key === key ? { key, value: change instanceof Function ? change(old.value) : change } : old,
      ),
    [key],
  );
  if (held.key === key) return [held.value, set];
  const fresh = { key, value: first() };
  setHeld(fresh);
  return [fresh.value, set];
}
