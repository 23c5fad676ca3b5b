import Link from "next/link";
import { usePathname } from "next/navigation";
import { Fragment, type ReactNode } from "react";
import { useApi } from "@/lib/client/queries";
import { holds, sectionOf, tabsFor } from "./tabs";

/** Pages hold no data, so fetching all of them ahead would only slow the one that is open. */
export function ProjectTabs({ slug }: { slug: string }): ReactNode {
  const current = sectionOf(usePathname());
  const project = useApi("GET /projects/{slug}", { slug }).data;
  return (
    <nav
      aria-label="Project"
      className="-mb-px flex h-10 min-w-0 items-center overflow-x-auto max-lg:order-last max-lg:w-full lg:h-12.25 lg:flex-1"
    >
      {project &&
        tabsFor(project, current).map((tabs, group) => (
          <Fragment key={group}>
            {group > 0 && project.roles.includes("lead") && (
              <span aria-hidden className="mx-1.5 h-4 w-px shrink-0 bg-line-strong" />
            )}
            {tabs.map((tab) => (
              <Link
                key={tab.label}
                href={`/projects/${slug}/${tab.sections[0].path}`.replace(/\/$/, "")}
                prefetch={false}
                title={tab.sections[1] && tab.sections.map(({ label }) => label).join(" · ")}
                aria-current={holds(tab, current) ? "page" : undefined}
                className="relative flex h-full items-center rounded-md px-2 text-[13px] font-medium whitespace-nowrap text-muted -outline-offset-4 transition-colors after:absolute after:inset-x-2 after:bottom-0 after:h-0.5 hover:text-ink aria-[current]:text-ink aria-[current]:after:bg-gold"
              >
                {tab.label}
              </Link>
            ))}
          </Fragment>
        ))}
    </nav>
  );
}
