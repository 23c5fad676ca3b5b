import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { api, type ApiInput } from "@/lib/client/api";
import { addSkipped, type Skipped } from "@/lib/domain/workflow/skipped";

const ROUTE = "POST /projects/{slug}/tasks/bulk";

export interface BulkRun {
  status: "running" | "finished" | "stopped";
  done: number;
  skipped: Skipped;
  error?: string;
}

type Batch = { done: number; skipped: Skipped; next: number | null };

interface BulkRunner<Request> {
  run: BulkRun | null;
  start(request: Request): Promise<BulkRun>;
  stop(): void;
}

/** Calls the server until every task is dealt with. A failed call is never repeated: reopening twice starts a task again. */
export function useBatches(): BulkRunner<(cursor: number) => Promise<Batch>> {
  const client = useQueryClient();
  const [run, setRun] = useState<BulkRun | null>(null);
  const stopping = useRef(false);
  const stop = (): void => void (stopping.current = true);
  useEffect(() => stop, []);

  async function start(call: (cursor: number) => Promise<Batch>): Promise<BulkRun> {
    const tally: BulkRun = { status: "running", done: 0, skipped: [] };
    let cursor: number | null = 0;
    stopping.current = false;
    try {
      while (cursor !== null && !stopping.current) {
        setRun(structuredClone(tally));
        const part: Batch = await call(cursor);
        tally.done += part.done;
        for (const { reason, count } of part.skipped) addSkipped(tally.skipped, reason, count);
        cursor = part.next;
      }
    } catch (error) {
      tally.error = (error as Error).message;
    }
    tally.status = cursor === null ? "finished" : "stopped";
    setRun(tally);
    void client.invalidateQueries();
    return tally;
  }
  return { run, start, stop };
}

export function useBulkRun(): BulkRunner<ApiInput<typeof ROUTE>> {
  const batches = useBatches();
  return { ...batches, start: (request) => batches.start((cursor) => api(ROUTE, { ...request, cursor })) };
}
