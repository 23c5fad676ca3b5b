"use client";

import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { WaitingWork } from "@/components/home/waiting-work";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { count } from "@/lib/domain/wording";
import { AgreementCard } from "./agreement-card";
import { AuditCard } from "./audit-card";
import { FirstSteps } from "./first-steps";
import { ProgressCard } from "./progress-card";
import { TeamNotice } from "./team-notice";

const WORKFLOW_WORDS = {
  single: "Each submission is gold",
  review: "Every task is reviewed blind",
  overlap: "Several people label every task blind",
};

const skeleton = <Skeleton className="h-40" />;

export function Overview(): ReactNode {
  const { slug, name, workflow, roles, rubric } = useProject();
  const lead = roles.includes("lead");
  const query = useApi("GET /projects/{slug}/progress", { slug });
  return (
    <div className="space-y-4">
      <PageHeader title={name} description={`Rubric: ${rubric.name} · ${WORKFLOW_WORDS[workflow]}`} />
      <Loaded query={query} skeleton={skeleton}>
        {(progress) =>
          progress.total > 0 ? (
            <div className="space-y-4">
              {lead && <TeamNotice />}
              <Card title="Your work" flush>
                <WaitingWork slug={slug} lead={lead} />
              </Card>
              <ProgressCard slug={slug} workflow={workflow} lead={lead} progress={progress} />
              {lead && workflow !== "single" && <Quality />}
            </div>
          ) : lead ? (
            <FirstSteps slug={slug} workflow={workflow} />
          ) : (
            <Card flush>
              <EmptyState
                icon={Hourglass}
                title="No tasks yet"
                description="Your work shows here once a lead has imported some runs."
              />
            </Card>
          )
        }
      </Loaded>
    </div>
  );
}

function Quality(): ReactNode {
  const { slug, settings } = useProject();
  const query = useApi("GET /projects/{slug}/agreement", { slug });
  return (
    <Loaded query={query} skeleton={skeleton}>
      {({ tasks, fields, audits, withheld }) => (
        <div className="space-y-4">
          {withheld > 0 && (
            <Notice>
              Agreement and audits leave out {count(withheld, "task")} until you submit or skip your open
              blind pass.
            </Notice>
          )}
          <AgreementCard slug={slug} tasks={tasks} fields={fields} />
          {audits.undrawn + audits.waiting + audits.auditing + audits.latest.length > 0 && (
            <AuditCard slug={slug} oneIn={settings.auditOneIn} audits={audits} />
          )}
        </div>
      )}
    </Loaded>
  );
}
