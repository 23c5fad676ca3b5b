"use client";

import type { ReactNode } from "react";
import { Loaded, Skeleton } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { LeadRow } from "./lead-row";
import { QueueRow } from "./queue-row";

/** Work arrives while the page is open. */
const REFRESH = 30_000;

/** What waits for this person in one project, role by role. */
export function WaitingWork({ slug, lead }: { slug: string; lead: boolean }): ReactNode {
  const query = useApi("GET /projects/{slug}/queues", { slug }, { refetchInterval: REFRESH });
  return (
    <Loaded query={query} skeleton={<Skeleton className="m-4 h-5 w-1/2" />}>
      {({ queues }) => {
        if (queues.length === 0 && !lead) {
          return (
            <p className="p-4 text-muted">This project has no review. Ask a lead for the annotator role.</p>
          );
        }
        return (
          <ul className="divide-y divide-line">
            {queues.map((queue) => (
              <QueueRow key={queue.role} slug={slug} queue={queue} />
            ))}
            {lead && <LeadRow slug={slug} />}
          </ul>
        );
      }}
    </Loaded>
  );
}
