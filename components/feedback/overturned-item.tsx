import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { api } from "@/lib/client/api";
import type { OverturnedView } from "@/lib/contracts/feedback";
import { DifferenceView } from "./difference";
import { StatusBadge, TopicLine, topicName, Words } from "./parts";
import { WriteDialog } from "./write-dialog";

const HOW: Record<OverturnedView["how"], string> = {
  ruled: "A lead ruled",
  reworked: "You changed it in rework",
  conceded: "You conceded",
  allowed: "Too small for rework",
  rejected: "The reviewer rejected it",
};

interface OverturnedItemProps {
  passId: string;
  item: OverturnedView;
  children?: ReactNode;
}

/** An overturned answer, with the ways to take it up. */
export function OverturnedItem({ passId: id, item, children }: OverturnedItemProps): ReactNode {
  const [writing, setWriting] = useState<"appeal" | "question">();
  const { topic, appeal } = item;
  const { path } = topic;
  const shared = { about: `${writing} ${id} ${path}`, onClose: () => setWriting(undefined) };
  return (
    <>
      <TopicLine topic={topic}>
        <Badge>{HOW[item.how]}</Badge>
      </TopicLine>
      <DifferenceView difference={item} />
      {appeal?.reply && <Words by="The reply to your appeal">{appeal.reply}</Words>}
      <div className="mt-auto flex flex-wrap items-center gap-1 pt-1">
        {appeal ? (
          <span className="mr-1 flex items-center gap-1.5 text-xs text-muted">
            Your appeal <StatusBadge status={appeal.status} />
          </span>
        ) : (
          <Button size="sm" onClick={() => setWriting("appeal")}>
            Appeal
          </Button>
        )}
        <Button size="sm" variant="ghost" onClick={() => setWriting("question")}>
          Ask about this
        </Button>
        {children}
      </div>
      {writing === "appeal" && (
        <WriteDialog
          {...shared}
          title="Appeal against this answer"
          description={`${topicName(topic)}. You answered “${item.mine.text}”, and the final answer is “${item.final.text}”. You can appeal against it once.`}
          label="Why is your answer right?"
          action="Send the appeal"
          send={(reason) =>
            api("POST /passes/{id}/appeals", { id, path, reason }).then(() => toast.success("Appeal sent"))
          }
        />
      )}
      {writing === "question" && (
        <WriteDialog
          {...shared}
          title="Ask a lead"
          description={`${topicName(topic)}. The lead sees this task and step with your question.`}
          label="Your question"
          action="Send the question"
          send={(text) =>
            api("POST /passes/{id}/questions", { id, path, step: item.stepIndex ?? undefined, text }).then(
              () => toast.success("Question sent"),
            )
          }
        />
      )}
    </>
  );
}
