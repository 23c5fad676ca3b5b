import { ArrowRight, Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import type { FieldAgreement } from "@/lib/contracts/reports";
import { count } from "@/lib/domain/wording";
import { AgreementTable } from "./agreement-table";
import { headlineFields } from "./headline-fields";
import { HEADLINE_STATISTICS, STATISTICS } from "./statistics";

const TERMS = [
  {
    label: "n",
    meaning:
      "Pairs of answers. A goal question counts once for each two people, however many runs share the goal.",
  },
  ...STATISTICS,
  {
    label: "Inherited",
    meaning: "A −1 that follows from an earlier error, which the person did not mark on that step.",
  },
  {
    label: "Intervals",
    meaning: "They resample whole goals, since the steps and runs of one goal are not independent.",
  },
];

export function AgreementCard({
  slug,
  tasks,
  fields,
}: {
  slug: string;
  tasks: number;
  fields: FieldAgreement[];
}): ReactNode {
  const [whole, setWhole] = useState(false);
  if (tasks === 0) {
    return (
      <Card title="Agreement" flush>
        <EmptyState
          icon={Scale}
          title="No task has two blind passes yet"
          description="Figures appear here once two people have labelled the same task."
        />
      </Card>
    );
  }
  const shown = whole ? fields : headlineFields(fields);
  return (
    <Card
      flush
      title="Agreement"
      description={`Blind passes compared on ${count(tasks, "task")}, before any rework or concession, with 95% intervals.`}
      actions={
        <>
          <Button size="sm" variant="ghost" aria-expanded={whole} onClick={() => setWhole(!whole)}>
            {whole ? "Show less" : "All fields and statistics"}
          </Button>
          <ButtonLink size="sm" href={`/projects/${slug}/quality`}>
            Labeling quality
            <ArrowRight />
          </ButtonLink>
        </>
      }
    >
      <AgreementTable fields={shown} statistics={whole ? STATISTICS : HEADLINE_STATISTICS} />
      {shown.length < fields.length && (
        <p className="px-4 py-2 text-xs text-muted">
          {shown.length} of {fields.length} fields: the step label, and those on which people differ most.
        </p>
      )}
      <dl hidden={!whole} className="gap-8 px-4 py-3 text-xs/5 lg:columns-2">
        {TERMS.map(({ label, meaning }) => (
          <div key={label} className="flex break-inside-avoid gap-3 py-0.5">
            <dt className="w-20 shrink-0 font-medium">{label}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
