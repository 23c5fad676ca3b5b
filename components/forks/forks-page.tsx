"use client";

import { GitFork, Plug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAddress } from "@/components/agents/address";
import { UploadRollouts } from "@/components/rollouts/upload-rollouts";
import { useProject } from "@/components/shell/use-project";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { refreshFor } from "@/components/ui/job-status";
import { MorePages } from "@/components/ui/more-pages";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { usePages } from "@/lib/client/pages";
import type { ForkJobView } from "@/lib/contracts/forks";
import { isOpen, JobRow } from "./job-row";
import { Results } from "./results";
import { SampleDialog } from "./sample-dialog";

function NothingForked({ environment }: { environment: string | null }): ReactNode {
  const base = `/projects/${useProject().slug}`;
  return (
    <Card>
      {environment ? (
        <EmptyState
          icon={GitFork}
          title="No step has been forked yet"
          description={`Fork a sample, or select runs in Tasks and press Fork. You see the cost before anything is sent to ${environment}.`}
          action={<ButtonLink href={`${base}/tasks`}>Select runs</ButtonLink>}
        />
      ) : (
        <EmptyState
          icon={Plug}
          title="This project has no environment"
          description="Forks run in your own environment and policy. An admin adds it under Admin, Environments, and you choose it in the settings. Rollouts that were made elsewhere can be uploaded without one."
          action={<ButtonLink href={`${base}/settings`}>Choose an environment</ButtonLink>}
        />
      )}
    </Card>
  );
}

function Jobs({
  title,
  jobs,
  children,
}: {
  title: string;
  jobs: ForkJobView[];
  children?: ReactNode;
}): ReactNode {
  if (jobs.length === 0 && !children) return null;
  return (
    <Card flush title={title}>
      <ul className="divide-y">
        {jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </ul>
      {children}
    </Card>
  );
}

export function ForksPage(): ReactNode {
  const { slug } = useProject();
  const [, write] = useAddress("pushState");
  const [forking, setForking] = useState(false);
  const query = usePages(
    "GET /projects/{slug}/fork-jobs",
    { slug },
    { refetchInterval: (pages) => refreshFor(pages.flatMap(({ jobs }) => jobs)) },
  );
  const environment = query.data?.[0]?.environment ?? null;
  const jobs = query.data?.flatMap((page) => page.jobs) ?? [];
  const show = (signal: string): void => write({ signal, status: undefined, agent: undefined });
  return (
    <div className="space-y-5">
      <PageHeader
        title="Forks"
        description="What each step did to the outcome, measured by playing on from it with the recorded action and with others."
        actions={
          <>
            <UploadRollouts onUploaded={show} />
            {environment && (
              <Button variant="primary" onClick={() => setForking(true)}>
                <GitFork /> Fork a sample
              </Button>
            )}
          </>
        }
      />
      <Loaded query={query}>
        {() => (
          <>
            <Jobs title="Under way" jobs={jobs.filter(isOpen)} />
            <Results
              progress={jobs.map(({ status, done }) => status + done).join()}
              empty={<NothingForked environment={environment} />}
            />
            <Jobs title="Earlier jobs" jobs={jobs.filter((job) => !isOpen(job))}>
              {query.hasNextPage && <MorePages query={query} />}
            </Jobs>
          </>
        )}
      </Loaded>
      {forking && (
        <SampleDialog onStarted={({ signalId }) => show(signalId)} onClose={() => setForking(false)} />
      )}
    </div>
  );
}
