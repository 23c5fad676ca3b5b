"use client";

import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { PeopleCard } from "./people-card";
import { RulesForm } from "./rules-form";
import { shortfalls } from "./shortfalls";
import { TrustedCard } from "./trusted-card";

export function TrainingPage(): ReactNode {
  const { slug, settings } = useProject();
  const query = useApi("GET /projects/{slug}/training", { slug });
  return (
    <div className="space-y-4">
      <PageHeader
        title="Qualification and checks"
        description="Measure people against gold that you trust: before they start, and unannounced while they work."
      />
      <Loaded query={query}>
        {(training) => (
          <>
            {shortfalls(training, settings.hideIdentifiers).map((text) => (
              <Notice key={text} tone="warn">
                {text}
              </Notice>
            ))}
            <PeopleCard {...training} />
            <RulesForm rules={training.rules} />
            <TrustedCard trusted={training.trusted} />
          </>
        )}
      </Loaded>
    </div>
  );
}
