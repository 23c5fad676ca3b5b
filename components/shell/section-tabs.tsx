import Link from "next/link";
import type { ReactNode } from "react";
import type { Tab } from "./tabs";

export function SectionTabs({ slug, tab, current }: { slug: string; tab: Tab; current: string }): ReactNode {
  if (tab.sections.length < 2) return null;
  return (
    <nav aria-label={tab.label} className="-mt-2 mb-4 -ml-1 flex gap-1 overflow-x-auto p-1">
      {tab.sections.map(({ path, label }) => (
        <Link
          key={path}
          href={`/projects/${slug}/${path}`}
          prefetch={false}
          aria-current={path === current ? "page" : undefined}
          className="rounded-full px-3 py-1 text-[13px] font-medium whitespace-nowrap text-muted hover:bg-ink/6 hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
