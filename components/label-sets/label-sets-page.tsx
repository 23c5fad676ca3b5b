"use client";

import { Tags } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { count } from "@/lib/domain/wording";
import { LabelSetCard } from "./label-set-card";

const FACTS = {
  "Labels stay exactly as given": "A step with no label gets none, even after an error.",
  "Nobody's work is replaced": "Only tasks that are queued and untouched are adopted.",
  "The source is on record": "Exports name the set and who adopted it. Agreement and audits leave it out.",
};

const counting = (
  <Card>
    <p className="mb-3 text-[13px] text-muted">Checking each labelled run against its task and the rubric…</p>
    <Skeleton className="h-16" />
  </Card>
);

export function LabelSetsPage(): ReactNode {
  const { slug } = useProject();
  // Counting reads every task, which is too much to do on each return to the window.
  const query = useApi("GET /projects/{slug}/signals", { slug }, { refetchOnWindowFocus: false });
  return (
    <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <Loaded query={query} skeleton={counting}>
        {({ signals, withheld }) => (
          <div className="space-y-5">
            {withheld > 0 && (
              <Notice>
                Your open blind pass keeps {count(withheld, "task")} out of these counts and out of adoption.
              </Notice>
            )}
            {signals.map((set) => (
              <LabelSetCard key={set.id} set={set} />
            ))}
            {signals.length === 0 && (
              <Card flush>
                <EmptyState
                  icon={Tags}
                  title="No label sets yet"
                  description="Import AgentProcessBench, PRM800K, ProcessBench, Who&When or Gold JSON files, and their labels show here."
                  action={<ButtonLink href={`/projects/${slug}/import`}>Import runs</ButtonLink>}
                />
              </Card>
            )}
          </div>
        )}
      </Loaded>
      <Card title="What adopting does">
        <dl className="space-y-3 text-[13px]/5">
          {Object.entries(FACTS).map(([name, fact]) => (
            <div key={name}>
              <dt className="font-medium">{name}</dt>
              <dd className="text-muted">{fact}</dd>
            </div>
          ))}
        </dl>
      </Card>
    </div>
  );
}
