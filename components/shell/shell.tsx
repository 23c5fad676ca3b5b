"use client";

import Link from "next/link";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { Bell } from "@/components/notices/bell";
import { Logo } from "@/components/ui/logo";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { AccountMenu } from "./account-menu";
import { ProjectSwitcher } from "./project-switcher";
import { ProjectTabs } from "./project-tabs";
import { MeContext } from "./use-me";
import { hasStatus, useRequireSession } from "./use-require-session";

const column = "mx-auto w-full max-w-7xl px-4 sm:px-6";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  useRequireSession();
  const query = useApi("GET /me", {});
  const me = query.data;
  const { slug } = useParams<{ slug?: string }>();
  const project = me?.projects.find((each) => each.slug === slug);

  return (
    <MeContext value={me ?? null}>
      <a
        href="#content"
        className="fixed top-2 left-2 z-50 rounded-md border bg-surface px-3 py-1.5 not-focus:sr-only"
      >
        Skip to content
      </a>
      <header className="border-b bg-surface">
        <div className={`${column} flex flex-wrap items-center gap-x-2`}>
          <Link href="/" className="my-3 flex h-6 rounded-sm">
            <Logo />
          </Link>
          {me && (
            <>
              <ProjectSwitcher current={project} />
              {project && <ProjectTabs slug={project.slug} />}
              <div className="ml-auto flex items-center gap-1">
                <Bell />
                <AccountMenu brief={project?.roles.includes("lead")} />
              </div>
            </>
          )}
        </div>
      </header>
      <main id="content" className={`${column} py-6`}>
        <Loaded query={{ ...query, error: hasStatus(query.error, 401) ? null : query.error }}>
          {() => children}
        </Loaded>
      </main>
    </MeContext>
  );
}
