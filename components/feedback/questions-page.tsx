"use client";

import { MessagesSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { MorePages } from "@/components/ui/more-pages";
import { usePages } from "@/lib/client/pages";
import { count } from "@/lib/domain/wording";
import { QuestionCard, SealedCard } from "./question-card";

export function QuestionsPage(): ReactNode {
  const { slug } = useProject();
  const [status, setStatus] = useState<"open" | "closed">("open");
  const query = usePages("GET /projects/{slug}/questions", { slug, status });
  const open = useApi("GET /projects/{slug}/questions/count", { slug }).data?.open;
  const questions = query.data?.flatMap((page) => page.questions) ?? [];
  const withheld = query.data?.[0]?.withheld ?? 0;
  return (
    <div className="space-y-4">
      <PageHeader
        title="Appeals and questions"
        description="What the team has put to the leads."
        actions={
          <Segmented
            label="Show"
            value={status}
            onChange={setStatus}
            options={[
              { value: "open", label: open ? `Waiting (${open})` : "Waiting" },
              { value: "closed", label: "Replied to" },
            ]}
          />
        }
      />
      {withheld > 0 && (
        <Notice>You are blind to {count(withheld, "task")} for now. Anything asked there is left out.</Notice>
      )}
      <Loaded query={query}>
        {() => (
          <>
            {questions.length === 0 && (
              <Card flush>
                <EmptyState
                  icon={MessagesSquare}
                  title={status === "open" ? "Nobody is waiting for a reply" : "No replies yet"}
                  description="Members ask while they label, and appeal from their Feedback page."
                />
              </Card>
            )}
            {questions.map((question) =>
              question.sealed ? (
                <SealedCard key={question.id} question={question} />
              ) : (
                <QuestionCard key={question.id} question={question} />
              ),
            )}
            <MorePages query={query} />
          </>
        )}
      </Loaded>
    </div>
  );
}
