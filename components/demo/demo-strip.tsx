"use client";

import type { ReactNode } from "react";
import { useApi } from "@/lib/client/queries";
import { RoleSwitcher } from "./role-switcher";

/** Says what a demo is to everyone in it, and lets its leads switch roles. */
export function DemoStrip({ slug, compact }: { slug: string; compact?: boolean }): ReactNode {
  const project = useApi("GET /projects/{slug}", { slug }).data;
  if (!project?.demo) return null;
  const lead = project.roles.includes("lead");
  const switcher = lead && <RoleSwitcher slug={slug} />;
  if (compact) {
    return (
      <div className="mr-2 flex shrink-0 items-center gap-2">
        <p className="text-right text-[11px]/3 text-muted max-lg:hidden">
          Scripted runs,
          <br />
          model-labelled
        </p>
        {switcher}
      </div>
    );
  }
  return (
    <div className="-mt-3 mb-4 flex min-h-9 flex-wrap items-center gap-x-3 gap-y-1 rounded-lg border bg-surface py-1 pr-1 pl-4 text-[13px]">
      <p className="mr-auto text-muted">
        <span className="font-medium text-ink">This is a demo.</span> The runs are scripted and the labels
        model-labelled.
        {lead && " Switch roles to label a task, review it, then audit it."}
      </p>
      {switcher}
    </div>
  );
}
