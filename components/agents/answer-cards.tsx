import { type ReactNode, useState } from "react";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import type { AgentReport } from "@/lib/contracts/agents";
import { BreakdownTable } from "./breakdown-table";
import type { Open } from "./figures";

interface Props {
  report: AgentReport;
  onOpen: Open;
}

export function CausesCard({ report: { policies, breakdowns, sources }, onOpen }: Props): ReactNode {
  const causes = breakdowns.filter(({ section }) => section === "causes");
  const description = !sources.asksCause
    ? "The rubric does not ask why a run failed. To see causes here, add a field with “cause” in its key."
    : causes.length === 0
      ? "No run has been given a cause."
      : "Shares of the answers that were given.";
  return (
    <Card flush title="Causes of failure" description={description}>
      {causes.length > 0 && (
        <div className="divide-y">
          {causes.map((breakdown) => (
            <BreakdownTable key={breakdown.id} breakdown={breakdown} policies={policies} onOpen={onOpen} />
          ))}
        </div>
      )}
    </Card>
  );
}

export function AnswersCard({ report: { policies, breakdowns }, onOpen }: Props): ReactNode {
  const answers = breakdowns.filter(({ section }) => section === "answers");
  const [chosen, setChosen] = useState<string>();
  const breakdown = answers.find(({ id }) => id === chosen) ?? answers[0];
  if (!breakdown) return null;
  return (
    <Card
      flush
      title="Answers to the rubric"
      description="How each question was answered in gold."
      actions={
        <Select
          aria-label="Question"
          className="max-w-64"
          value={breakdown.id}
          onChange={(event) => setChosen(event.target.value)}
        >
          {answers.map(({ id, title, of }) => (
            <option key={id} value={id}>
              {title} ({of})
            </option>
          ))}
        </Select>
      }
    >
      <BreakdownTable breakdown={breakdown} policies={policies} onOpen={onOpen} />
    </Card>
  );
}
