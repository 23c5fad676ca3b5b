"use client";

import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { useSignals } from "@/components/signals/use-signals";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { OrderCard } from "./order-card";
import { SuggestionsCard } from "./suggestions-card";

export function AssistPage(): ReactNode {
  const { slug } = useProject();
  const { signals } = useSignals();
  return (
    <div className="space-y-4">
      <PageHeader
        title="Label less"
        description="Let a judge or reward model suggest labels, or choose what is labelled first. A random share of tasks goes without, so you can see whether it helps."
      />
      {signals?.length === 0 && (
        <Notice
          action={
            <ButtonLink size="sm" href={`/projects/${slug}/signals`}>
              Upload predictions
            </ButtonLink>
          }
        >
          Suggestions and most orders need a signal: a judge’s or reward model’s predictions for your runs.
        </Notice>
      )}
      <SuggestionsCard />
      <OrderCard />
    </div>
  );
}
