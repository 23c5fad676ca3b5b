"use client";

import type { ReactNode } from "react";
import { AdminOnly } from "@/components/accounts/admin-only";
import { SectionFrame } from "@/components/ui/section-frame";

const sections = [
  {
    path: "",
    label: "People",
    description: "Everyone with an account. Invite people on a project's Team tab.",
  },
  { path: "/projects", label: "Projects", description: "Every project. You can act as a lead in each." },
  {
    path: "/jobs",
    label: "Backups and jobs",
    description: "The latest backup, and the work that runs in the background.",
  },
  {
    path: "/events",
    label: "Event log",
    description: "Who did what, and when. It holds no labels or notes.",
  },
  { path: "/images", label: "Image sources", description: "Where an import may fetch images." },
  { path: "/models", label: "Models", description: "Where leads can run a judge and draft subgoals." },
  { path: "/environments", label: "Environments", description: "Where runs can be forked and probed." },
];

export function AdminFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <AdminOnly>
      <SectionFrame title="Admin" base="/admin" sections={sections}>
        {children}
      </SectionFrame>
    </AdminOnly>
  );
}
