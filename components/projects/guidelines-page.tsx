"use client";

import { BookOpen, History, Pencil } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { GuidelineText } from "@/components/guidelines/guideline-text";
import { type GuidelinesDraft, GuidelinesEditor } from "@/components/guidelines/guidelines-editor";
import { GuidelinesHistory } from "@/components/guidelines/guidelines-history";
import { RubricHistory } from "@/components/rubric/rubric-history";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { useDraft } from "@/components/versions/use-draft";
import { RubricCard } from "./rubric-card";

/** The open history is in the address, so that a notice can lead to it. */
function showChanges(of: "guidelines" | "rubric" | null): void {
  history.replaceState(null, "", location.pathname + (of ? `?changes=${of}` : ""));
}

export function GuidelinesPage(): ReactNode {
  const { guidelines, guidelinesVersion, rubric, rubricVersion, roles } = useProject();
  const [draft, setDraft] = useDraft<GuidelinesDraft>("guidelines");
  const changes = useSearchParams().get("changes");
  const lead = roles.includes("lead");

  const historyButton = (of: "guidelines" | "rubric", version: number): ReactNode => (
    <Button
      size="sm"
      variant="ghost"
      aria-label={`Version ${version}: history of the ${of}`}
      onClick={() => showChanges(of)}
    >
      <History /> Version {version}
    </Button>
  );
  const actions = (
    <>
      {guidelinesVersion > 0 && historyButton("guidelines", guidelinesVersion)}
      {lead && (
        <Button
          size="sm"
          onClick={() =>
            setDraft({ text: guidelines, note: "", base: guidelinesVersion, baseText: guidelines })
          }
        >
          <Pencil /> {guidelines.trim() ? "Edit" : "Write guidelines"}
        </Button>
      )}
    </>
  );
  return (
    <div className="space-y-5">
      <PageHeader
        title="Guidelines"
        description="How to label in this project. They also show beside the work."
      />
      <div className="grid items-start gap-5 lg:grid-cols-2">
        {lead && draft !== null ? (
          <GuidelinesEditor draft={draft} setDraft={setDraft} />
        ) : (
          <Card title="From the lead" actions={actions}>
            {guidelines.trim() ? (
              <GuidelineText text={guidelines} />
            ) : (
              <EmptyState
                icon={BookOpen}
                title="No guidelines yet"
                description="Until there are, the rubric's definitions are the guide."
              />
            )}
          </Card>
        )}
        <RubricCard rubric={rubric} actions={historyButton("rubric", rubricVersion)} />
      </div>
      {changes === "guidelines" && <GuidelinesHistory onClose={() => showChanges(null)} />}
      {changes === "rubric" && <RubricHistory onClose={() => showChanges(null)} />}
    </div>
  );
}
