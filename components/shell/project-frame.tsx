"use client";

import { FolderX, Lock } from "lucide-react";
import { useParams, usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { DemoStrip } from "@/components/demo/demo-strip";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { SectionTabs } from "./section-tabs";
import { sectionOf, tabAt } from "./tabs";
import { ProjectContext } from "./use-project";
import { hasStatus } from "./use-require-session";

export function ProjectFrame({ children }: { children: ReactNode }): ReactNode {
  const { slug } = useParams<{ slug: string }>();
  const current = sectionOf(usePathname());
  const query = useApi("GET /projects/{slug}", { slug });

  if (hasStatus(query.error, 404)) {
    return (
      <EmptyState
        className="py-24"
        icon={FolderX}
        title="Project not found"
        description="There is no such project, or you are not a member of it. Its lead can invite you."
        action={<ButtonLink href="/">Go home</ButtonLink>}
      />
    );
  }
  return (
    <Loaded query={query}>
      {(project) => {
        const tab = tabAt(project, current);
        return tab ? (
          <ProjectContext value={project}>
            {project.demo && <DemoStrip slug={slug} />}
            <SectionTabs slug={slug} tab={tab} current={current} />
            {children}
          </ProjectContext>
        ) : (
          <EmptyState
            className="py-24"
            icon={Lock}
            title="This page is for the project's leads"
            description="A lead can change your roles if you need it."
            action={<ButtonLink href={`/projects/${slug}`}>Go to the overview</ButtonLink>}
          />
        );
      }}
    </Loaded>
  );
}
