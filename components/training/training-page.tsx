"use client";

import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import type { Training } from "@/lib/contracts/training";
import { PeopleCard } from "./people-card";
import { RulesForm } from "./rules-form";
import { shortfalls } from "./shortfalls";
import { TrustedCard } from "./trusted-card";

const untouched = ({ rules, trusted }: Training): boolean =>
  !rules.qualify && rules.checkPercent === 0 && Object.values(trusted).every((marked) => marked === 0);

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
            {untouched(training) && (
              <Notice>
                Both are off. First mark some gold under{" "}
                <a href="#trusted" className="underline">
                  Trusted tasks
                </a>
                , then turn on qualification or give hidden checks a share.
              </Notice>
            )}
            {training.people.length > 0 && <PeopleCard {...training} />}
            <RulesForm rules={training.rules} />
            <TrustedCard trusted={training.trusted} />
          </>
        )}
      </Loaded>
    </div>
  );
}
