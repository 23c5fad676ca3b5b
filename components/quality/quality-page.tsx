"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Spinner } from "@/components/ui/spinner";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import type { AgreementReport } from "@/lib/domain/quality/schema";
import { AttentionCard } from "./attention-card";
import { CoverageNotices } from "./coverage-notices";
import { DETAIL_ID, FieldDetailCard } from "./field-detail-card";
import { FieldsCard } from "./fields-card";
import { OpenContext } from "./figures";
import { FilterBar } from "./filter-bar";
import { FirstErrorCard } from "./first-error-card";
import { FlowCard } from "./flow-card";
import { GateCard } from "./gate-card";
import { GoldCard } from "./gold-card";
import { ItemsDialog } from "./items-dialog";
import { titleOf } from "./list-wording";
import { PeopleCard } from "./people-card";
import { requestsOf } from "./requests";
import { Section, Sections } from "./sections";
import { type Address, useAddress } from "./use-address";

const REFRESH_MS = 3000;

const live = {
  placeholderData: keepPreviousData,
  refetchInterval: ({ state }: { state: { data?: { pending: number } } }) =>
    state.data?.pending ? REFRESH_MS : false,
};

const skeleton = (
  <div className="space-y-4">
    <Skeleton className="h-32" />
    <Skeleton className="h-56" />
    <Skeleton className="h-96" />
  </div>
);

interface AgreementProps {
  report: AgreementReport;
  address: Address;
  nameOf(id: string): string;
}

function Agreement({ report, address, nameOf }: AgreementProps): ReactNode {
  const { tasks, fields, detail, firstError } = report;
  if (tasks === 0) {
    return (
      <Card flush title="Agreement">
        <EmptyState
          icon={Scale}
          title="Nothing to compare yet"
          description="No task here has been labelled blind by two people."
        />
      </Card>
    );
  }
  function choose(field: string, withInherited: boolean): void {
    address.change({ field, inherited: withInherited ? undefined : "false" });
    document.getElementById(DETAIL_ID)?.scrollIntoView();
  }
  return (
    <>
      <FieldsCard report={report} onChoose={choose} />
      {detail && <FieldDetailCard fields={fields} detail={detail} address={address} nameOf={nameOf} />}
      {firstError && <FirstErrorCard figures={firstError} />}
    </>
  );
}

export function QualityPage(): ReactNode {
  const { slug, workflow } = useProject();
  const address = useAddress();
  const { filter, list } = address;
  const requests = requestsOf(slug, address.all);
  const team = useApi("GET /projects/{slug}/quality", requests.team, live);
  const agreement = useApi("GET /projects/{slug}/quality/agreement", requests.agreement, live);
  const names = new Map(team.data?.choices.people.map(({ id, name }) => [id, name]));
  const nameOf = (id: string): string => names.get(id) ?? "Someone";
  const updating = team.isPlaceholderData || agreement.isPlaceholderData;
  const filtered = Object.keys(filter).length > 0;

  return (
    <OpenContext value={address.open}>
      <div className="space-y-4" aria-busy={updating}>
        <PageHeader
          title="Labeling quality"
          description="How far people agree, with 95% intervals. Select a figure to see the steps behind it."
          actions={!!team.data?.people.length && <Sections workflow={workflow} />}
        />
        <div className="flex items-center gap-3">
          {(filtered || team.data?.people.length !== 0) && (
            <FilterBar address={address} choices={team.data?.choices} />
          )}
          <span role="status" className="flex items-center gap-1.5 text-xs text-muted">
            {updating && (
              <>
                <Spinner /> Updating
              </>
            )}
          </span>
        </div>
        <Loaded query={team} skeleton={skeleton}>
          {({ findings, people, gold, gate, flow, withheld, unseen, pending }) => (
            <>
              <CoverageNotices {...{ slug, withheld, unseen, pending }} />
              {(people.length > 0 || findings.length > 0) && (
                <AttentionCard findings={findings} people={people} />
              )}
              {people.length === 0 ? (
                <Card flush>
                  <EmptyState
                    icon={Scale}
                    title={filtered ? "No work matches these filters" : "No labels to measure yet"}
                    description={
                      filtered
                        ? undefined
                        : "Figures appear once people submit tasks here. Imported labels do not count."
                    }
                  />
                </Card>
              ) : (
                <>
                  <Section id="agreement">
                    <Loaded query={agreement} skeleton={<Skeleton className="h-96" />}>
                      {(report) => <Agreement report={report} address={address} nameOf={nameOf} />}
                    </Loaded>
                  </Section>
                  <Section id="people">
                    {PASS_ROLES.map((role) => (
                      <PeopleCard
                        key={role}
                        role={role}
                        people={people}
                        reviewed={gate.actual.n > 0}
                        nameOf={nameOf}
                      />
                    ))}
                  </Section>
                  {workflow !== "single" && (
                    <Section id="gold">
                      <GoldCard gold={gold} />
                    </Section>
                  )}
                  {workflow === "review" && (
                    <Section id="gate">
                      <GateCard gate={gate} />
                    </Section>
                  )}
                </>
              )}
              {people.length + flow.remaining > 0 && (
                <Section id="flow">
                  <FlowCard flow={flow} workflow={workflow} />
                </Section>
              )}
            </>
          )}
        </Loaded>
      </div>
      {list && <ItemsDialog address={address} list={list} title={titleOf(list, agreement.data, nameOf)} />}
    </OpenContext>
  );
}
