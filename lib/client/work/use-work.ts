import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { preloadRun } from "@/components/viewer/preload";
import { Desk } from "./desk";
import type { Work, WorkTarget } from "./types";

/** The labeling screen's whole connection to the server. */
export function useWork({ slug, role, passId }: WorkTarget): Work {
  const [first] = useState({ slug, role, passId });
  const desk = useMemo(
    () => new Desk(first.slug === slug && first.role === role ? first : { slug, role }, preloadRun),
    [first, slug, role],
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
