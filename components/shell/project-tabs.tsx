import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "@/lib/client/queries";
import type { Role } from "@/lib/domain/project/roles";
import { segmentOf, tabsFor } from "./tabs";

/** Pages hold no data, so fetching all of them ahead would only slow the one that is open. */
export function ProjectTabs({ slug, roles }: { slug: string; roles: Role[] }): ReactNode {
  const current = segmentOf(usePathname());
  const uses = useApi("GET /projects/{slug}", { slug }).data?.uses ?? [];
  return (
    <nav
      aria-label="Project"
      className="-mb-px flex min-w-0 overflow-x-auto max-lg:order-last max-lg:w-full lg:flex-1"
    >
      {tabsFor({ roles, uses }, current).map(({ label, sections, sections: [{ segment }] }) => (
        <Link
          key={segment}
          href={`/projects/${slug}${segment && `/${segment}`}`}
          prefetch={false}
          aria-current={sections.some((section) => section.segment === current) ? "page" : undefined}
          className="relative flex h-10 items-center rounded-md px-2.5 text-[13px] font-medium whitespace-nowrap text-muted -outline-offset-4 transition-colors after:absolute after:inset-x-2.5 after:bottom-0 after:h-0.5 hover:text-ink aria-[current]:text-ink aria-[current]:after:bg-gold lg:h-12.25"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
