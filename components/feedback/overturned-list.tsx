import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { ROLE_NAMES } from "@/components/tasks/wording";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState, Loaded } from "@/components/ui/states";
import { TimeAgo } from "@/components/ui/time-ago";
import type { FeedbackTask } from "@/lib/contracts/feedback";
import { count } from "@/lib/domain/wording";
import { OverturnedItem } from "./overturned-item";
import { MorePages } from "@/components/ui/more-pages";
import { type Pages } from "@/lib/client/pages";
import { GoalText, topicName } from "./parts";
import { WithStep } from "./step-excerpt";
import { useMarkRead } from "./use-mark-read";

function TaskCard({ task }: { task: FeedbackTask }): ReactNode {
  const { passId, items, total } = task;
  const toRun = (text: string, step: number | null, variant?: "ghost"): ReactNode => (
    <ButtonLink
      size="sm"
      variant={variant}
      scroll={false}
      prefetch={false}
      href={`?pass=${passId}${step === null ? "" : `&step=${step + 1}`}`}
    >
      {text}
    </ButtonLink>
  );
  return (
    <Card
      flush
      aria-label={task.trajectoryId}
      title={<GoalText>{task.goal}</GoalText>}
      description={
        <>
          {task.trajectoryId} · {ROLE_NAMES[task.role]} · <TimeAgo date={task.at} />
        </>
      }
      actions={
        <>
          {task.unread && <Badge tone="accent">New</Badge>}
          {toRun("View the run", items[0]?.stepIndex ?? null)}
        </>
      }
    >
      <ul className="divide-y divide-line">
        {items.map((item) => (
          <li key={item.topic.path} aria-label={topicName(item.topic)}>
            <WithStep step={item.step} evidence={item.evidence}>
              <OverturnedItem passId={passId} item={item} />
            </WithStep>
          </li>
        ))}
      </ul>
      {total > items.length && (
        <div className="border-t px-2 py-1.5">
          {toRun(`See ${count(total - items.length, "more answer")} in the run`, null, "ghost")}
        </div>
      )}
    </Card>
  );
}

interface OverturnedListProps {
  slug: string;
  query: Pages<"GET /projects/{slug}/feedback">;
}

export function OverturnedList({ slug, query }: OverturnedListProps): ReactNode {
  const tasks = query.data?.flatMap((page) => page.tasks) ?? [];
  useMarkRead(
    slug,
    "overturned",
    tasks.some(({ unread }) => unread),
  );
  return (
    <Loaded query={query}>
      {() => (
        <>
          {tasks.length === 0 && !query.hasNextPage && (
            <Card flush>
              <EmptyState
                icon={CircleCheck}
                title="Nothing was overturned"
                description="When a task of yours is approved with an answer that differs from yours, it shows here with the reason."
              />
            </Card>
          )}
          {tasks.map((task) => (
            <TaskCard key={task.passId} task={task} />
          ))}
          <MorePages query={query} />
        </>
      )}
    </Loaded>
  );
}
