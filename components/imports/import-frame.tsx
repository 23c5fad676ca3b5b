"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { PageHeader } from "@/components/ui/page-header";

const sections = [
  {
    path: "",
    label: "Runs",
    description: "Each run becomes a task. The format is detected, and importing again adds nothing twice.",
  },
  {
    path: "/goals",
    label: "Goals",
    description: "Supply goals and subgoal lists for runs that are already in.",
  },
  {
    path: "/labels",
    label: "Label sets",
    description: "Labels that came with your runs can be adopted as gold.",
  },
];

export function ImportFrame({ children }: { children: ReactNode }): ReactNode {
  const base = `/projects/${useProject().slug}/import`;
  const pathname = usePathname();
  const current = sections.find(({ path }) => base + path === pathname);
  return (
    <div className="space-y-5">
      <PageHeader
        title="Import"
        description={current?.description}
        actions={
          <nav aria-label="Import" className="flex rounded-lg bg-sunken p-0.5">
            {sections.map((section) => (
              <Link
                key={section.path}
                href={base + section.path}
                aria-current={section === current ? "page" : undefined}
                className="rounded-md px-3 py-1 text-[13px] font-medium text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-xs"
              >
                {section.label}
              </Link>
            ))}
          </nav>
        }
      />
      {children}
    </div>
  );
}
