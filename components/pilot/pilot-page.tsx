"use client";

import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { FieldsCard, PeopleCard, RunsCard } from "./pilot-tables";
import { StageCard } from "./stage-card";
import { StartCard } from "./start-card";

export function PilotPage(): ReactNode {
  const { slug } = useProject();
  const query = useApi(
    "GET /projects/{slug}/pilot",
    { slug },
    { refetchInterval: ({ state }) => state.data?.pilot?.stage === "labeling" && 15_000 },
  );
  return (
    <div className="space-y-4">
      <PageHeader
        title="Pilot"
        description="Find out where people read the rubric differently, before it costs you rework."
      />
      <Loaded query={query}>
        {({ pilot }) => (
          <>
            {pilot && pilot.stage !== "ended" ? (
              <StageCard pilot={pilot} />
            ) : (
              <StartCard again={pilot !== null} />
            )}
            {pilot && (
              <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]">
                <RunsCard {...pilot} />
                <div className="space-y-4">
                  <FieldsCard {...pilot} />
                  <PeopleCard {...pilot} />
                </div>
              </div>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
