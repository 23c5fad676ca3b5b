import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { TimeAgo } from "@/components/ui/time-ago";
import { describeEvent } from "./describe-event";
import type { TaskDetail } from "./detail";
import { STATES } from "./states";

export function TaskHistory({ events, passes }: Pick<TaskDetail, "events" | "passes">): ReactNode {
  if (events.length === 0)
    return <Card title="History" description="Nothing has happened since the import." />;
  return (
    <Card title="History">
      <ol aria-label="History">
        {events.toReversed().map((event) => {
          const { text, reason, movedTo } = describeEvent(event, passes);
          return (
            <li key={event.id} className="group relative flex gap-3 pb-3 last:pb-0">
              <span aria-hidden className="absolute top-3 left-[3.5px] h-full border-l group-last:hidden" />
              <span
                aria-hidden
                className="relative mt-1.5 size-2 shrink-0 rounded-full bg-line-strong group-first:bg-gold"
              />
              <div className="min-w-0 flex-1 wrap-anywhere">
                <p>{text}</p>
                {reason && <p className="mt-1 border-l-2 pl-2 whitespace-pre-wrap text-muted">{reason}</p>}
              </div>
              {movedTo && <Badge tone={STATES[movedTo].tone}>{STATES[movedTo].label}</Badge>}
              <TimeAgo date={event.at} className="w-24 shrink-0 text-right text-xs/5 text-muted" />
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
