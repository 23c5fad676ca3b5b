"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { CountWarning } from "@/components/tasks/count-warning";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import type { AgentReport } from "@/lib/contracts/agents";
import { useAgentFilter, useOpened } from "./address";
import { AnswersCard, CausesCard } from "./answer-cards";
import { findSubject, type Open } from "./figures";
import { FilterBar } from "./filter-bar";
import { FirstErrorsCard } from "./first-errors-card";
import { HeadlineTable } from "./headline-table";
import { ReportNotices } from "./report-notices";
import { RunsDialog } from "./runs-dialog";

function NoRuns({ choices, pending }: AgentReport): ReactNode {
  const { slug } = useProject();
  if (pending > 0) return null;
  return (
    <Card>
      {choices.policies.length > 0 ? (
        <EmptyState
          icon={Bot}
          title="No gold matches"
          action={<ButtonLink href={`/projects/${slug}/agents`}>Clear the filters</ButtonLink>}
        />
      ) : (
        <EmptyState
          icon={Bot}
          title="No gold yet"
          description="Agents are compared here once their runs are approved, or their imported labels are adopted."
          action={<ButtonLink href={`/projects/${slug}/import/labels`}>Adopt imported labels</ButtonLink>}
        />
      )}
    </Card>
  );
}

export function AgentsPage(): ReactNode {
  const { slug } = useProject();
  const [chosen] = useAgentFilter();
  const [acknowledge, setAcknowledge] = useState<true>();
  const [opened, setOpened] = useOpened();
  const open: Open = ({ policy, measure }) => setOpened({ policy: policy.id, measure });
  const filter = { ...chosen, acknowledge };
  const query = useApi(
    "GET /projects/{slug}/agents",
    { slug, ...filter },
    {
      placeholderData: keepPreviousData,
      // Reading again would cost a lead who also labels the tasks approved since.
      refetchOnWindowFocus: false,
      refetchInterval: ({ state }) => Boolean(state.data?.pending) && 1000,
    },
  );
  const subject = query.data && findSubject(query.data, opened.policy, opened.measure);
  return (
    <div className="space-y-5">
      <PageHeader
        title="Agents"
        description="How each agent did at each version (its policy), from the current gold."
        actions={query.data && <FilterBar report={query.data} />}
      />
      {codeOf(query.error) === "would-expose" ? (
        <Card>
          <CountWarning onAccept={() => setAcknowledge(true)} />
        </Card>
      ) : (
        <Loaded query={query} skeleton={<Skeleton className="h-72" />}>
          {(report) => (
            <div aria-busy={query.isPlaceholderData} className="space-y-5 aria-busy:opacity-60">
              <ReportNotices report={report} />
              {report.policies.length === 0 ? (
                <NoRuns {...report} />
              ) : (
                <>
                  <HeadlineTable report={report} onOpen={open} />
                  <FirstErrorsCard report={report} onOpen={open} />
                  <CausesCard report={report} onOpen={open} />
                  <AnswersCard report={report} onOpen={open} />
                </>
              )}
            </div>
          )}
        </Loaded>
      )}
      {subject && <RunsDialog subject={subject} filter={filter} onClose={() => setOpened({})} />}
    </div>
  );
}
