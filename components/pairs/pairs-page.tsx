"use client";

import { useQueryClient } from "@tanstack/react-query";
import { Download, Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { GoldNotices } from "@/components/agents/gold-notices";
import { useProject } from "@/components/shell/use-project";
import { CountWarning } from "@/components/tasks/count-warning";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { PAIR_STATUSES } from "@/lib/domain/pairs/terms";
import { ProposeButton } from "./propose-button";
import { QueueCard } from "./queue-card";
import { ReportCard } from "./report-card";

const noPairs = (
  <Card>
    <EmptyState
      icon={Scale}
      title="No pairs yet"
      description="Pairs come from gold tasks. On a step that is not +1, an annotator can give a better action, if the rubric asks for one. For a +1 step, Propose negatives puts the same action on another element of its screen, and you confirm that it is worse."
    />
  </Card>
);

export function PairsPage(): ReactNode {
  const { slug } = useProject();
  const client = useQueryClient();
  const [acknowledge, setAcknowledge] = useState<true>();
  // Reading again would cost a lead who also labels the tasks approved since.
  const query = useApi(
    "GET /projects/{slug}/pairs/report",
    { slug, acknowledge },
    { refetchOnWindowFocus: false },
  );
  const warned = codeOf(query.error) === "would-expose";

  function restart(): void {
    void client.resetQueries({ queryKey: ["GET /projects/{slug}/pairs"] });
    for (const route of ["GET /projects/{slug}/pairs/report", "GET /projects/{slug}"])
      void client.invalidateQueries({ queryKey: [route] });
  }

  return (
    <div className="space-y-4">
      <PageHeader
        title="Preference pairs"
        description="Two actions at one step, one better than the other. Only accepted pairs are exported."
        actions={
          !warned && (
            <>
              <ProposeButton acknowledge={acknowledge} onDone={restart} />
              {Boolean(query.data?.all.accepted) && (
                <ButtonLink href={`/projects/${slug}/export?format=trl-preference`}>
                  <Download /> Export for training
                </ButtonLink>
              )}
            </>
          )
        }
      />
      {warned ? (
        <Card>
          <CountWarning onAccept={() => setAcknowledge(true)} />
        </Card>
      ) : (
        <Loaded query={query} skeleton={<Skeleton className="h-96" />}>
          {(report) => (
            <>
              <GoldNotices pending={0} withheld={report.withheld} />
              {PAIR_STATUSES.some((status) => report.all[status] > 0) ? (
                <>
                  <QueueCard report={report} acknowledge={acknowledge} onRestart={restart} />
                  <ReportCard {...report} />
                </>
              ) : (
                noPairs
              )}
            </>
          )}
        </Loaded>
      )}
    </div>
  );
}
