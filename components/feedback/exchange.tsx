import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { TimeAgo } from "@/components/ui/time-ago";
import type { OwnQuestion } from "@/lib/contracts/feedback";
import { StatusBadge, Words } from "./parts";

/** One of the person's own questions or appeals, with its reply. */
export function Exchange({ question }: { question: OwnQuestion }): ReactNode {
  const { kind, goal, topic, difference, text, reply, repliedAt } = question;
  return (
    <>
      <div>
        <div className="flex items-center gap-2 text-[13px]">
          <span className="font-semibold">{kind === "appeal" ? "Appeal" : "Question"}</span>
          <span className="mr-auto min-w-0 truncate text-muted">
            {topic && `${topic.subject}: ${topic.field} · `}
            <TimeAgo date={question.at} />
          </span>
          {question.unread && <Badge tone="accent">New</Badge>}
          <StatusBadge status={question.status} />
        </div>
        {goal && <p className="truncate text-xs/5 text-muted">{goal}</p>}
      </div>
      <Words
        by={difference ? `You, for “${difference.mine.text}” against “${difference.final.text}”` : "You"}
      >
        {text}
      </Words>
      {reply && <Words by={<>The lead, {repliedAt && <TimeAgo date={repliedAt} />}</>}>{reply}</Words>}
    </>
  );
}
