"use client";

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/shell/use-me";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export function AdminOnly({ children }: { children: ReactNode }): ReactNode {
  if (useMe().admin) return children;
  return (
    <EmptyState
      className="py-24"
      icon={Lock}
      title="This page is for admins"
      description="Admins create projects and look after accounts."
      action={<ButtonLink href="/">Go home</ButtonLink>}
    />
  );
}
