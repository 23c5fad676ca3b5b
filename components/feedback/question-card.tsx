import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "@/components/accounts/form";
import { ROLE_NAMES } from "@/components/tasks/wording";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { TimeAgo } from "@/components/ui/time-ago";
import { api } from "@/lib/client/api";
import type { SealedQuestion, TeamQuestion } from "@/lib/contracts/feedback";
import { DifferenceView } from "./difference";
import { GoalText, StatusBadge, TopicLine, Words } from "./parts";
import { ReplyForm } from "./reply-form";
import { WithStep } from "./step-excerpt";

const EXERCISES: Record<string, string> = {
  practice: "Practice",
  exam: "Exam",
  check: "Hidden check",
  pilot: "Pilot",
};

export function SealedCard({ question: { id, goal, at } }: { question: SealedQuestion }): ReactNode {
  const client = useQueryClient();
  const opening = useMutation({
    mutationFn: () => api("GET /questions/{id}", { id, acknowledge: true }),
    onSuccess: () => client.invalidateQueries(),
  });
  return (
    <Card
      aria-label="Not opened"
      title={<GoalText>{goal ?? ""}</GoalText>}
      description={
        <>
          Someone wrote about this task <TimeAgo date={at} />. You could still label it: once you have read
          this, you are never given a blind pass on it.
        </>
      }
      actions={
        <Button size="sm" pending={opening.isPending} onClick={() => opening.mutate()}>
          <Eye /> Read it
        </Button>
      }
    >
      {opening.error && (
        <p role="alert" className="text-bad">
          {messageOf(opening.error)}
        </p>
      )}
    </Card>
  );
}

export function QuestionCard({ question }: { question: TeamQuestion }): ReactNode {
  const { asker, replier, goal, topic, difference, step, taskId, exercise, reply, repliedAt } = question;
  const name = `${question.kind === "appeal" ? "Appeal" : "Question"} from ${asker.name}`;
  return (
    <Card
      flush
      aria-label={name}
      title={<GoalText>{goal ?? "A general question"}</GoalText>}
      description={
        <>
          {name}
          {asker.role && ` · ${ROLE_NAMES[asker.role]}`} · <TimeAgo date={question.at} />
        </>
      }
      actions={
        <>
          {exercise && <Badge tone="neutral">Exercise: {EXERCISES[exercise]}</Badge>}
          {question.status !== "open" && <StatusBadge status={question.status} />}
          {taskId && (
            <ButtonLink
              size="sm"
              prefetch={false}
              href={`/inspect/${taskId}${step ? `?step=${step.index + 1}` : ""}`}
            >
              {exercise ? "View its source task" : "View the run"}
            </ButtonLink>
          )}
        </>
      }
    >
      <WithStep step={step} evidence={difference?.evidence}>
        {topic && <TopicLine topic={topic} />}
        {difference && (
          <DifferenceView
            difference={difference}
            names={["Their answer", reply ? "Gold at the time" : "Gold"]}
          />
        )}
        <Words by={difference ? "Their appeal" : "Their question"}>{question.text}</Words>
        {reply === null ? (
          <ReplyForm question={question} />
        ) : (
          <Words
            by={
              <>
                {replier?.name ?? "Goldstep"}, {repliedAt && <TimeAgo date={repliedAt} />}
              </>
            }
          >
            {reply}
          </Words>
        )}
      </WithStep>
    </Card>
  );
}
