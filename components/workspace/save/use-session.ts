import { useCallback, useSyncExternalStore } from "react";
import { activeSession } from "@/lib/client/work/desk";
import type { Session } from "@/lib/client/work/session";

export function useSession(): Session | null {
  return useSyncExternalStore(activeSession.subscribe, activeSession.get, () => null);
}

/** Renders again only when what `read` picks from the session has changed. */
export function useSessionValue<Value>(session: Session, read: () => Value): Value {
  const subscribe = useCallback(
    (listener: () => void) => {
      const { outbox, sender } = session.account;
      const stops = [outbox, sender.trouble, session.options.view].map((each) => each.subscribe(listener));
      return () => stops.forEach((stop) => stop());
    },
    [session],
  );
  return useSyncExternalStore(subscribe, read);
}
