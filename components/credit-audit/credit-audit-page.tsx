"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAddress } from "@/components/agents/address";
import { GoldNotices } from "@/components/agents/gold-notices";
import { useProject } from "@/components/shell/use-project";
import { CountWarning } from "@/components/tasks/count-warning";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import type { CreditAudit } from "@/lib/contracts/credit-audit";
import { FEWEST_STEPS } from "@/lib/domain/credit/audit-terms";
import { count } from "@/lib/domain/wording";
import { AuditTable } from "./audit-table";

function NothingToAudit({ audit: { runs } }: { audit: CreditAudit }): ReactNode {
  const base = `/projects/${useProject().slug}`;
  return (
    <Card>
      {runs === 0 ? (
        <EmptyState
          icon={Scale}
          title="No measured effects yet"
          description={`Labels and scores are checked here against what happens when a step is replayed. Fork at least ${FEWEST_STEPS} steps in each of about 20 runs, or upload rollouts.`}
          action={
            <ButtonLink href={`${base}/forks`} variant="primary">
              Fork steps
            </ButtonLink>
          }
        />
      ) : (
        <EmptyState
          icon={Scale}
          title="Nothing to audit yet"
          description={`No gold and no signal has step labels or scores on the ${count(runs, "forked run")}.`}
          action={
            <>
              <ButtonLink href={base} variant="primary">
                Label runs
              </ButtonLink>
              <ButtonLink href={`${base}/signals`}>Upload predictions</ButtonLink>
            </>
          }
        />
      )}
    </Card>
  );
}

export function CreditAuditPage(): ReactNode {
  const { slug } = useProject();
  const [read, write] = useAddress("pushState");
  const [acknowledge, setAcknowledge] = useState<true>();
  const query = useApi(
    "GET /projects/{slug}/credit-audit",
    { slug, replay: read("replay"), acknowledge },
    // Reading again would cost a lead who also labels the tasks forked since.
    { placeholderData: keepPreviousData, refetchOnWindowFocus: false },
  );
  const { replays = [], replay } = query.data ?? {};
  return (
    <div className="space-y-5">
      <PageHeader
        title="Credit audit"
        description="Whether labels and scores point to the steps that changed the outcome. A label can be right about a step’s quality and say nothing about its effect."
        actions={
          replays.length > 1 && (
            <Select
              aria-label="Effects from"
              value={read("replay") ?? replay ?? ""}
              onChange={({ target }) => write({ replay: target.value })}
            >
              {replays.map(({ id, name }) => (
                <option key={id} value={id}>
                  Effects from {name}
                </option>
              ))}
            </Select>
          )
        }
      />
      {codeOf(query.error) === "would-expose" ? (
        <Card>
          <CountWarning onAccept={() => setAcknowledge(true)} />
        </Card>
      ) : (
        <Loaded query={query} skeleton={<Skeleton className="h-72" />}>
          {(audit) => (
            <div aria-busy={query.isPlaceholderData} className="space-y-5 aria-busy:opacity-60">
              <GoldNotices pending={0} withheld={audit.withheld} />
              {audit.rows.length > 0 ? <AuditTable audit={audit} /> : <NothingToAudit audit={audit} />}
            </div>
          )}
        </Loaded>
      )}
    </div>
  );
}
