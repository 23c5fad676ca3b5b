"use client";

import { usePathname } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { sectionOf } from "@/components/shell/tabs";
import { PageHeader } from "@/components/ui/page-header";

const headers: Record<string, ComponentProps<typeof PageHeader>> = {
  import: {
    title: "Import",
    description: "Each run becomes a task. The format is detected, and importing again adds nothing twice.",
  },
  "import/goals": {
    title: "Goals",
    description: "Supply goals and subgoal lists for runs that are already in.",
  },
  "import/labels": {
    title: "Label sets",
    description: "Labels that came with your runs can be adopted as gold.",
  },
};

export function ImportFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="space-y-5">
      <PageHeader {...headers[sectionOf(usePathname())]!} />
      {children}
    </div>
  );
}
