"use client";

import { Gavel, Plug, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMe } from "@/components/shell/use-me";
import { useProject } from "@/components/shell/use-project";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { refreshFor } from "@/components/ui/job-status";
import { MorePages } from "@/components/ui/more-pages";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { usePages } from "@/lib/client/pages";
import { useApi } from "@/lib/client/queries";
import { JudgeCard } from "./judge-card";
import { JudgeDialog } from "./judge-dialog";

function NoEndpoint(): ReactNode {
  const { admin } = useMe();
  return (
    <Card>
      <EmptyState
        icon={Plug}
        title="No model endpoint yet"
        description="A judge runs on an OpenAI-compatible endpoint, which an admin sets up under Admin, Models."
        action={admin && <ButtonLink href="/admin/models">Set up an endpoint</ButtonLink>}
      />
    </Card>
  );
}

export function JudgesPage(): ReactNode {
  const { slug } = useProject();
  const [adding, setAdding] = useState(false);
  const endpoints = useApi("GET /projects/{slug}/models", { slug });
  const query = usePages(
    "GET /projects/{slug}/judges",
    { slug },
    { refetchInterval: (pages) => refreshFor(pages.flatMap((page) => page.judges.map(({ run }) => run))) },
  );
  const add = (
    <Button variant="primary" onClick={() => setAdding(true)}>
      <Plus /> New judge
    </Button>
  );
  const judges = query.data?.flatMap((page) => page.judges) ?? [];
  const hasChecks = query.data?.[0]?.hasChecks ?? false;
  return (
    <div className="space-y-5">
      <PageHeader
        title="Run a judge"
        description="A model labels runs by this project's rubric and guidelines. Tune it on three quarters of the goals, then score it once on the quarter that is held back."
        actions={judges.length > 0 && Boolean(endpoints.data?.models.length) && add}
      />
      <Loaded query={endpoints}>
        {({ models }) => (
          <Loaded query={query}>
            {([first]) => (
              <>
                {models.length === 0 && <NoEndpoint />}
                {models.length > 0 && judges.length === 0 && (
                  <Card>
                    <EmptyState
                      icon={Gavel}
                      title="No judge yet"
                      description="A judge is a model and a prompt. Nothing is sent until you start it."
                      action={add}
                    />
                  </Card>
                )}
                {judges.map((judge) => (
                  <JudgeCard
                    key={judge.id}
                    judge={judge}
                    models={models}
                    heldBack={first?.heldBack ?? 0}
                    hasChecks={hasChecks}
                  />
                ))}
                <MorePages query={query} />
                {adding && (
                  <JudgeDialog models={models} hasChecks={hasChecks} onClose={() => setAdding(false)} />
                )}
              </>
            )}
          </Loaded>
        )}
      </Loaded>
    </div>
  );
}
