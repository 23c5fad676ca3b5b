import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { PassView } from "@/lib/contracts/passes";
import { Desk } from "./desk";
import type { Work, WorkTarget } from "./types";

/** The labeling screen's whole connection to the server. `warm` is given each pass that is fetched ahead. */
export function useWork({ slug, role, passId }: WorkTarget, warm: (pass: PassView) => void): Work {
  const [first] = useState({ slug, role, passId });
  const desk = useMemo(
    () => new Desk(first.slug === slug && first.role === role ? first : { slug, role }, warm),
    [first, slug, role, warm],
  );
  useEffect(() => {
    void desk.start();
    return () => desk.stop();
  }, [desk]);
  useEffect(() => {
    if (passId) desk.followAddress(passId);
  }, [desk, passId]);

  const view = useSyncExternalStore(desk.view.subscribe, desk.view.get, desk.view.get);
  return useMemo(() => ({ ...desk.actions, view }), [desk, view]);
}
