import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { api } from "@/lib/client/api";
import type { LabelSet } from "@/lib/contracts/signals";

export interface Adoption {
  status: "idle" | "pending" | "success" | "error";
  error: Error | null;
  adopted: number;
  /** How many could be adopted when it started. */
  total: number;
  /** Labels that did not fit the rubric. */
  leftOut: number;
  start(): void;
  /** Takes effect after the batch under way. */
  stop(): void;
}

/** Adopts a set a batch at a time. Each batch stands, so one that is stopped or fails can be taken up again. */
export function useAdoption({ id, adoptable }: LabelSet): Adoption {
  const client = useQueryClient();
  const [counts, setCounts] = useState({ adopted: 0, total: 0, leftOut: 0 });
  const stopped = useRef(false);
  const stop = (): void => void (stopped.current = true);
  useEffect(() => () => void (stopped.current = true), []);

  const { status, error, mutate } = useMutation({
    networkMode: "always",
    async mutationFn() {
      stopped.current = false;
      setCounts({ adopted: 0, total: adoptable, leftOut: 0 });
      for (let after = 0; !stopped.current;) {
        const batch = await api("POST /signals/{id}/adopt", { id, after });
        setCounts(({ adopted, total, leftOut }) => ({
          adopted: adopted + batch.adopted,
          total,
          leftOut: batch.misfits.reduce((sum, { cells }) => sum + cells, leftOut),
        }));
        if (batch.remaining === 0) return;
        after = batch.next;
      }
    },
    onSettled: () => client.invalidateQueries(),
  });
  return { status, error, ...counts, start: () => mutate(), stop };
}
