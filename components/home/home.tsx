"use client";

import { ChevronRight, MailQuestion, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ExploreDemo } from "@/components/demo/explore-demo";
import { useMe } from "@/components/shell/use-me";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Progress } from "@/components/ui/progress";
import { EmptyState } from "@/components/ui/states";
import type { ApiOutput } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { count, number } from "@/lib/domain/wording";
import { WaitingWork } from "./waiting-work";
import { Welcome } from "./welcome";

export function Home(): ReactNode {
  const { admin, email, projects } = useMe();
  if (projects.length === 0 && admin) return <Welcome />;
  if (projects.length === 0) {
    return (
      <EmptyState
        className="pt-[15vh]"
        icon={MailQuestion}
        title="You are not in a project yet"
        description={`Ask a project's lead for an invitation to ${email}, and open the link that they send you.`}
      />
    );
  }
  return (
    <div className="space-y-4">
      <PageHeader
        title="Your work"
        actions={
          admin && (
            <>
              {!projects.some(({ demo }) => demo) && <ExploreDemo />}
              <ButtonLink href="/projects/new">
                <Plus />
                New project
              </ButtonLink>
            </>
          )
        }
      />
      {projects.map((project) => (
        <ProjectCard key={project.slug} {...project} />
      ))}
    </div>
  );
}

function ProjectCard({ slug, name, roles }: ApiOutput<"GET /me">["projects"][number]): ReactNode {
  const progress = useApi("GET /projects/{slug}/progress", { slug }).data;
  const lead = roles.includes("lead");
  return (
    <Card
      flush
      aria-label={name}
      title={
        <Link href={`/projects/${slug}`} className="inline-flex items-center gap-1 hover:underline">
          {name}
          <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
        </Link>
      }
      actions={
        progress &&
        progress.total > 0 && (
          <>
            <span className="text-xs text-muted tabular-nums">
              {number(progress.gold)} of {count(progress.total, "task")} in gold
            </span>
            <Progress
              className="ml-2 w-32"
              label={`Gold in ${name}`}
              value={progress.gold}
              max={progress.total}
            />
          </>
        )
      }
    >
      {progress?.total === 0 ? (
        <div className="flex min-h-13 items-center justify-between gap-4 px-4 text-muted">
          No tasks yet.
          {lead && (
            <ButtonLink className="w-32" href={`/projects/${slug}/import`}>
              Import runs
            </ButtonLink>
          )}
        </div>
      ) : (
        <WaitingWork slug={slug} lead={lead} />
      )}
    </Card>
  );
}
