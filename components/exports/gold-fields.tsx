"use client";

import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { usesSubgoals } from "@/lib/domain/rubric/fields";

export function GoldFields(): ReactNode {
  const { rubric } = useProject();
  const fields = {
    labels: "+1, 0 or -1 for each step.",
    firstError: "The first step labelled -1, counted from 0, or null.",
    ...(usesSubgoals(rubric) && {
      processScore: "How well the agent worked, from 0 to 1, apart from the outcome.",
    }),
    cells: "Every answer, with its note and evidence.",
    provenance: "Who labelled and checked it, under pseudonyms; the rubric; the audit.",
  };
  return (
    <Card title="What each line holds" description="The run as it was imported, and:">
      <dl className="space-y-2.5 text-[13px]">
        {Object.entries(fields).map(([name, meaning]) => (
          <div key={name}>
            <dt className="font-mono text-xs font-medium">gold.{name}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
