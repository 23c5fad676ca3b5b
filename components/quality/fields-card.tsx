import type { ReactNode } from "react";
import { Glossary } from "@/components/charts/glossary";
import { IntervalBar } from "@/components/charts/interval-bar";
import { rangeOfShares } from "@/components/charts/scale";
import { coefficient, percent } from "@/components/overview/format";
import { STATISTICS } from "@/components/overview/statistics";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { AgreementReport } from "@/lib/domain/quality/schema";
import { count } from "@/lib/domain/wording";
import { BenchmarkKey } from "./benchmark-key";
import { OpenFigure, Reasons } from "./figures";
import { BENCHMARK } from "./format";

const SHOWN = STATISTICS.filter(({ name }) =>
  ["percent", "krippendorffAlpha", "cohenKappa", "gwetAc1"].includes(name),
);
const LABEL_TERMS = [
  {
    label: "Without inherited",
    meaning:
      "Leaves out the steps that took their −1 from an earlier error, where one choice counts many times.",
  },
  {
    label: "The dashed line",
    meaning: "How often the experts who labelled AgentProcessBench agreed on a step.",
  },
];
const SCOPES = { goal: "Goal", step: "Step", subgoal: "Subgoal", run: "Run" };

interface FieldsCardProps {
  report: AgreementReport;
  onChoose(field: string, withInherited: boolean): void;
}

export function FieldsCard({ report: { tasks, fields }, onChoose }: FieldsCardProps): ReactNode {
  const rows = fields.flatMap(({ all, withoutInherited, ...field }) => [
    { ...field, summary: all, inherited: true, isLabel: !!withoutInherited },
    ...(withoutInherited
      ? [
          {
            ...field,
            label: `${field.label}, without inherited`,
            summary: withoutInherited,
            inherited: false,
            isLabel: true,
          },
        ]
      : []),
  ]);
  const range = rangeOfShares(rows.map(({ summary: { percent: share } }) => share.low ?? share.value));
  return (
    <Card
      flush
      title="Agreement per field"
      description={`First blind submissions on ${count(tasks, "task")}, before any rework or concession. Select a field to see where people differ.`}
      actions={rows.some(({ isLabel }) => isLabel) && <BenchmarkKey />}
    >
      <Table label="Agreement per field">
        <THead>
          <Tr>
            <Th>Field</Th>
            <Td className="h-9! w-1/4">
              <span aria-hidden className="flex justify-between">
                <span>{percent(range[0])}</span>
                <span>100%</span>
              </span>
            </Td>
            {SHOWN.map(({ name, label, meaning }) => (
              <Th key={name} numeric title={meaning}>
                {label}
              </Th>
            ))}
          </Tr>
        </THead>
        <TBody>
          {rows.map(({ id, scope, label, summary, inherited, isLabel }) => (
            <Tr key={`${id} ${inherited}`}>
              <Th scope="row">
                <span className="mr-2 inline-block w-14 text-xs font-normal text-muted">{SCOPES[scope]}</span>
                <button
                  type="button"
                  title={`Show the confusions, trend and pairs of ${label}`}
                  onClick={() => onChoose(id, inherited)}
                  className="max-w-72 truncate align-bottom hover:underline"
                >
                  {label}
                </button>
              </Th>
              <Td>
                <IntervalBar
                  estimate={summary.percent}
                  range={range}
                  reference={isLabel ? BENCHMARK.value : undefined}
                />
              </Td>
              {SHOWN.map(({ name, label: statistic }) => (
                <Td key={name} numeric>
                  <OpenFigure
                    name={`${label}, ${statistic}`}
                    figure={{ ...summary[name], n: summary.n, clusters: summary.clusters }}
                    format={name === "percent" ? percent : coefficient}
                    selection={{ of: "answers", field: id, inherited: inherited ? undefined : false }}
                  />
                </Td>
              ))}
            </Tr>
          ))}
        </TBody>
      </Table>
      <Reasons of={rows.flatMap(({ summary }) => SHOWN.map(({ name }) => summary[name]))} />
      <Glossary terms={rows.some(({ isLabel }) => isLabel) ? [...SHOWN, ...LABEL_TERMS] : SHOWN} />
    </Card>
  );
}
