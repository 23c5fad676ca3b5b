import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import { LabelMark } from "@/components/ui/label-mark";
import type { QuestionView } from "@/lib/contracts/feedback";
import type { Answer, Topic } from "@/lib/domain/feedback/topic";
import { asLabel } from "@/lib/domain/cells/propagation";

const TONES = { good: "text-good", neutral: "text-neutral", bad: "text-bad" };

export function AnswerText({ answer: { value, text, tone, ternary } }: { answer: Answer }): ReactNode {
  return (
    <span className={clsx("inline-flex items-center gap-1.5 text-[13px]/5 font-medium", tone && TONES[tone])}>
      {ternary && (
        <span aria-hidden className="flex">
          <LabelMark value={asLabel(value)} size={14} />
        </span>
      )}
      <span className="min-w-0 wrap-anywhere">{text}</span>
    </span>
  );
}

export const topicName = ({ subject, field }: Topic): string => `${subject}: ${field}`;

export function TopicLine({ topic, children }: { topic: Topic; children?: ReactNode }): ReactNode {
  return (
    <div>
      <div className="flex min-h-5 flex-wrap items-center gap-x-2 text-[13px]">
        <span className="font-semibold">{topic.subject}</span>{" "}
        <span className="mr-auto text-muted" title={topic.question}>
          {topic.field}
        </span>
        {children}
      </div>
      {topic.subgoal && <p className="text-xs/5 wrap-anywhere">{topic.subgoal}</p>}
    </div>
  );
}

/** Something that a person wrote. */
export function Words({ by, children }: { by: ReactNode; children: string }): ReactNode {
  return (
    <div className="border-l-2 border-line-strong pl-2.5">
      <p className="text-xs/5 font-medium text-muted">{by}</p>
      <p className="text-[13px]/5 wrap-anywhere whitespace-pre-wrap">{children}</p>
    </div>
  );
}

export function GoalText({ children }: { children: string }): ReactNode {
  return (
    <span className="line-clamp-3 font-medium wrap-anywhere" title={children}>
      {children}
    </span>
  );
}

const STATUSES: Record<QuestionView["status"], [string, BadgeTone]> = {
  open: ["Waiting for a lead", "warn"],
  answered: ["Answered", "good"],
  upheld: ["Upheld", "good"],
  rejected: ["Rejected", "bad"],
};

export function StatusBadge({ status }: Pick<QuestionView, "status">): ReactNode {
  const [text, tone] = STATUSES[status];
  return <Badge tone={tone}>{text}</Badge>;
}
