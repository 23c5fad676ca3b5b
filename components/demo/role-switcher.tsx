"use client";

import Link from "next/link";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { PASS_ROLES } from "@/lib/domain/project/roles";

/** The address says which role is being played, so nothing is stored. */
export function RoleSwitcher({ slug }: { slug: string }): ReactNode {
  const { role: current = "lead" } = useParams<{ role?: string }>();
  return (
    <nav aria-label="Demo role" className="inline-flex shrink-0 rounded-md bg-sunken p-0.5">
      {["lead", ...PASS_ROLES].map((role) => (
        <Link
          key={role}
          href={role === "lead" ? `/projects/${slug}` : `/work/${slug}/${role}`}
          prefetch={false}
          aria-current={role === current || undefined}
          className="inline-flex h-6 items-center rounded-sm px-2 text-xs font-medium text-muted ring-line-strong/60 transition-colors hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-xs aria-[current]:ring"
        >
          {role.charAt(0).toUpperCase() + role.slice(1)}
        </Link>
      ))}
    </nav>
  );
}
