"use client";

import { keepPreviousData } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { useStateFor } from "@/lib/client/use-state-for";
import { PeriodSelect, usePeriod } from "./period-select";
import { Statement } from "./statement";
import { describePeriod, periodName, rateWords, WORK_NAMES } from "./words";

export function PayPage(): ReactNode {
  const { slug } = useProject();
  const [period] = usePeriod();
  const [page, setPage] = useStateFor(period, () => 1);
  const query = useApi(
    "GET /projects/{slug}/pay",
    { slug, period, page },
    { placeholderData: keepPreviousData },
  );
  return (
    <div className="space-y-5">
      <PageHeader
        title="Pay"
        description="Each approved task counts once, whatever its rework or verdict, at the rate in force when it is approved. Only you and the leads see this."
        actions={<PeriodSelect periods={query.data?.periods} />}
      />
      <Loaded query={query}>
        {({ rates, ...statement }) => (
          <>
            <p className="flex flex-wrap items-center gap-2 text-[13px] text-muted">
              {rates.length > 0 ? "Your rates now:" : "No rate is set for your work."}
              {rates.map((rate) => (
                <span key={rate.role} className="rounded-full border bg-surface px-2.5 py-0.5">
                  {WORK_NAMES[rate.role]}{" "}
                  <b className="font-medium text-ink">{rateWords(rate, rate.currency)}</b>
                </span>
              ))}
            </p>
            <Card
              flush
              title={periodName(statement.period)}
              description={describePeriod(statement)}
              actions={statement.period && <Badge tone="good">Closed</Badge>}
            >
              <Statement statement={statement} page={page} onTurn={setPage} />
            </Card>
          </>
        )}
      </Loaded>
    </div>
  );
}
