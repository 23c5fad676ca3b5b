import { type ReactNode, useState } from "react";
import { describeFigure } from "@/components/charts/figure-text";
import { SeriesChart } from "@/components/charts/series-chart";
import { percent } from "@/components/overview/format";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import type { AgentReport } from "@/lib/contracts/agents";
import { HEADLINE_NAMES, policyTitle } from "@/lib/domain/agents/names";
import { FigureButton } from "./figure-button";
import { headline, type Open, subjectsOf } from "./figures";
import { PolicyName } from "./policy-name";

const VIEWS = [
  { value: "errorStep", label: "By step" },
  { value: "errorPart", label: "By part of the run" },
];

export function FirstErrorsCard({ report, onOpen }: { report: AgentReport; onOpen: Open }): ReactNode {
  const { policies, breakdowns, sources } = report;
  const [view, setView] = useState("errorStep");
  const breakdown = breakdowns.find(({ id }) => id === view);
  const title = "Where first errors fall";
  if (!breakdown)
    return <Card title={title} description={`Undefined. ${policies[0]?.figures.firstErrorStep.reason}`} />;

  // One axis for all, so that heights can be compared.
  const top = Math.max(
    ...breakdown.measures.flatMap(({ figures }) => figures.map(({ value, high }) => high ?? value ?? 0)),
  );
  const labelled = policies.some(({ figures }) => figures.withError.value !== null);
  const source = sources.decisiveStep ? `From “${sources.decisiveStep}”. ` : "";
  return (
    <Card
      title={title}
      description={`${source}Shares of each agent's runs with an error, with 95% intervals.`}
      actions={<Segmented label="Place of the first error" value={view} onChange={setView} options={VIEWS} />}
    >
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(21rem,100%),1fr))] gap-x-8 gap-y-6">
        {policies.map((policy, index) => (
          <div key={policy.id} className="max-w-2xl min-w-0">
            <h3>
              <PolicyName policy={policy} />
            </h3>
            <dl className="-mx-2 mt-1.5 mb-1 grid grid-cols-2">
              {([...(labelled ? ["withError" as const] : []), "firstErrorStep"] as const).map((name) => (
                <div key={name}>
                  <dt className="-mb-1 px-2 text-xs text-muted">{HEADLINE_NAMES[name]}</dt>
                  <dd>
                    <FigureButton subject={headline(policy, name)} onOpen={onOpen} />
                  </dd>
                </div>
              ))}
            </dl>
            {policy.figures.firstErrorStep.n > 0 && (
              <SeriesChart
                label={`${breakdown.title}, ${policyTitle(policy)}`}
                shape="columns"
                className="h-36"
                format={percent}
                smallestStep={[0.2, 0.5].find((step) => top <= step) ?? 1}
                points={subjectsOf(breakdown, policy, index).map((subject, at) => ({
                  ...subject.figure,
                  label: breakdown.measures[at]!.label,
                  description: `${subject.title}: ${describeFigure(subject.figure, percent)}`,
                  onOpen: () => onOpen(subject),
                }))}
              />
            )}
          </div>
        ))}
      </div>
    </Card>
  );
}
