"use client";

import { MessageCircleQuestion } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { api } from "@/lib/client/api";
import { count } from "@/lib/domain/wording";
import { OverturnedList } from "./overturned-list";
import { OwnQuestions } from "./own-questions";
import { usePages } from "@/lib/client/pages";
import { WriteDialog } from "./write-dialog";

const RunView = lazy(() => import("./run-view"));

export function FeedbackPage(): ReactNode {
  const { slug } = useProject();
  const [path, params] = [usePathname(), useSearchParams()];
  const [asking, setAsking] = useState(false);
  const overturned = usePages("GET /projects/{slug}/feedback", { slug });
  const questions = usePages("GET /projects/{slug}/questions/mine", { slug });

  const shown = params.get("show") === "replies" ? "replies" : "overturned";
  const show = (next: typeof shown): void =>
    history.replaceState(null, "", next === "replies" ? `${path}?show=replies` : path);
  const passId = params.get("pass");
  const total = overturned.data?.[0]?.total ?? 0;
  const unread = questions.data?.[0]?.unread ?? 0;

  return (
    <div className="space-y-4">
      <PageHeader
        title="Feedback"
        description="Where the final answer differs from yours, and why. Only you see this page."
        actions={
          <Button onClick={() => setAsking(true)}>
            <MessageCircleQuestion /> Ask a lead
          </Button>
        }
      />
      <div className="flex items-center gap-3">
        <Segmented
          label="Show"
          value={shown}
          onChange={show}
          options={[
            { value: "overturned", label: "Overturned" },
            {
              value: "replies",
              label: (
                <>
                  Your appeals and questions
                  {unread > 0 && shown !== "replies" && (
                    <Badge tone="accent" className="h-4!">
                      {unread} new
                    </Badge>
                  )}
                </>
              ),
            },
          ]}
        />
        {shown === "overturned" && total > 0 && (
          <span className="text-xs text-muted">On {count(total, "task")}</span>
        )}
      </div>
      {shown === "replies" ? (
        <OwnQuestions slug={slug} query={questions} />
      ) : (
        <OverturnedList slug={slug} query={overturned} />
      )}
      {asking && (
        <WriteDialog
          about={slug}
          title="Ask a lead"
          description="To ask about a task, press Shift Q while you label it, or ask from an overturned answer."
          label="Your question"
          action="Send the question"
          send={(text) => api("POST /projects/{slug}/questions", { slug, text }).then(() => show("replies"))}
          onClose={() => setAsking(false)}
        />
      )}
      {passId && (
        <Suspense>
          <RunView key={passId} passId={passId} backHref={path} />
        </Suspense>
      )}
    </div>
  );
}
