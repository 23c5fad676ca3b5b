"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Download, Lock, Wallet } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { count } from "@/lib/domain/wording";
import { CloseDialog } from "./close-dialog";
import { type Payroll, PeopleTable } from "./people-table";
import { PeriodSelect, usePeriod } from "./period-select";
import { RatesCard } from "./rates-card";
import { UnpricedNotice } from "./unpriced-notice";
import { describePeriod, periodName } from "./words";

function PeriodActions({ payroll }: { payroll: Payroll }): ReactNode {
  const { slug } = useProject();
  const [closing, setClosing] = useState(false);
  const { period, people, currency, withheld } = payroll;
  if (period) {
    const download = (rows: "people" | "tasks"): void => {
      const input = { slug, number: String(period.number), rows };
      const href = apiUrl("GET /projects/{slug}/payroll/periods/{number}/export", input);
      Object.assign(document.createElement("a"), { href, download: "" }).click();
    };
    return (
      <>
        <Badge tone="good">Closed</Badge>
        <Button disabled={withheld > 0} onClick={() => download("tasks")}>
          Export by task
        </Button>
        <Button variant="primary" disabled={withheld > 0} onClick={() => download("people")}>
          <Download /> Export CSV
        </Button>
      </>
    );
  }
  if (!currency) return null;
  const due = people.some(({ earnings }) => earnings.tasks > earnings.unpriced);
  return (
    <>
      <Button variant="primary" disabled={!due || withheld > 0} onClick={() => setClosing(true)}>
        <Lock /> Close period
      </Button>
      {closing && <CloseDialog open={payroll} onClose={() => setClosing(false)} />}
    </>
  );
}

export function PayrollPage(): ReactNode {
  const { slug } = useProject();
  const [period] = usePeriod();
  const query = useApi(
    "GET /projects/{slug}/payroll",
    { slug, period },
    { placeholderData: keepPreviousData },
  );
  const rates = useApi("GET /projects/{slug}/payroll/rates", { slug });
  const { withheld = 0, unpriced = [] } = query.data ?? {};
  return (
    <div className="space-y-5">
      <PageHeader
        title="Payroll"
        description="Each approved task counts once for each person who worked on it, at the rate in force when it is approved."
        actions={<PeriodSelect periods={query.data?.periods} />}
      />
      {withheld > 0 && (
        <Notice tone="warn" title={`${count(withheld, "task")} withheld from you`}>
          You hold an open blind pass, so these sums may be short. Submit or skip it to close or export a
          period.
        </Notice>
      )}
      {rates.data && !rates.data.currency && unpriced.length > 0 && (
        <Notice>
          No rates are set. Once they are, you choose whether to pay for the work approved so far.
        </Notice>
      )}
      {withheld === 0 && rates.data?.currency && unpriced.length > 0 && (
        <div className="space-y-2">
          {unpriced.map((each) => (
            <UnpricedNotice
              key={each.role}
              {...each}
              rate={rates.data.rates.find(({ role }) => role === each.role)}
            />
          ))}
        </div>
      )}
      <Loaded query={rates}>{(data) => <RatesCard {...data} />}</Loaded>
      <Loaded query={query}>
        {(payroll) => (
          <Card
            flush
            title={periodName(payroll.period)}
            description={describePeriod(payroll)}
            actions={<PeriodActions payroll={payroll} />}
          >
            {payroll.people.length > 0 ? (
              <PeopleTable {...payroll} />
            ) : (
              <EmptyState
                icon={Wallet}
                title="Nothing approved in this period yet"
                description="Everyone who worked on a task appears here once it is approved."
              />
            )}
          </Card>
        )}
      </Loaded>
    </div>
  );
}
