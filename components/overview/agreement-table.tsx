import { Fragment, type ReactNode } from "react";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { FieldAgreement } from "@/lib/contracts/reports";
import type { AgreementSummary, Estimate } from "@/lib/domain/agreement/estimate";
import type { Scope } from "@/lib/domain/rubric/schema";
import { count, number } from "@/lib/domain/wording";
import { coefficient, percent } from "./format";
import type { Statistic } from "./statistics";

const SCOPES: [Scope, string][] = [
  ["goal", "The goal"],
  ["step", "Each step"],
  ["subgoal", "Each subgoal"],
  ["run", "The run"],
];

export function AgreementTable({
  fields,
  statistics,
}: {
  fields: FieldAgreement[];
  statistics: Statistic[];
}): ReactNode {
  const summaries = fields.flatMap(({ all, withoutInherited }) =>
    withoutInherited ? [all, withoutInherited] : [all],
  );
  const reasons = [
    ...new Set(summaries.flatMap((summary) => statistics.flatMap(({ name }) => summary[name].reason ?? []))),
  ];
  const columns = { statistics, reasons };
  return (
    <>
      <Table label="Agreement per field">
        <THead>
          <Tr>
            <Th>Field</Th>
            <Th numeric>n</Th>
            {statistics.map(({ name, label, meaning }) => (
              <Th key={name} numeric title={meaning}>
                {label}
              </Th>
            ))}
          </Tr>
        </THead>
        {SCOPES.map(([scope, title]) => {
          const own = fields.filter((field) => field.scope === scope);
          if (own.length === 0) return null;
          return (
            <TBody key={scope} className="border-b">
              <Tr>
                <Th
                  scope="rowgroup"
                  colSpan={statistics.length + 2}
                  className="h-7! bg-sunken/60 text-xs text-muted"
                >
                  {title}
                </Th>
              </Tr>
              {own.map(({ label, all, withoutInherited }, index) => (
                <Fragment key={index}>
                  <Row label={label} summary={all} {...columns} />
                  {withoutInherited && (
                    <Row label={`${label}, without inherited`} summary={withoutInherited} {...columns} />
                  )}
                </Fragment>
              ))}
            </TBody>
          );
        })}
      </Table>
      {reasons.length > 0 && (
        <ul className="space-y-0.5 border-b px-4 py-3 text-xs text-muted">
          {reasons.map((reason, index) => (
            <li key={reason}>
              <sup>{letter(index)}</sup> {reason}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** Notes are lettered, since a raised digit beside a figure reads as a power. */
const letter = (index: number): string => String.fromCharCode(97 + index);

function Row({
  label,
  summary,
  statistics,
  reasons,
}: {
  label: string;
  summary: AgreementSummary;
  statistics: Statistic[];
  reasons: string[];
}): ReactNode {
  return (
    <Tr>
      <Th scope="row">{label}</Th>
      <Td numeric>
        {number(summary.n)}
        <span className="block text-xs whitespace-nowrap text-muted">{count(summary.clusters, "goal")}</span>
      </Td>
      {statistics.map(({ name }) => (
        <Figure
          key={name}
          estimate={summary[name]}
          format={name === "percent" ? percent : coefficient}
          reasons={reasons}
        />
      ))}
    </Tr>
  );
}

interface FigureProps {
  estimate: Estimate;
  format: (value: number) => string;
  reasons: string[];
}

function Figure({ estimate: { value, low, high, reason }, format, reasons }: FigureProps): ReactNode {
  const note = reason && <sup className="ml-0.5">{letter(reasons.indexOf(reason))}</sup>;
  return (
    <Td numeric title={reason} className="whitespace-nowrap">
      {value !== null && <span className="font-medium">{format(value)}</span>}
      <span className="block text-xs text-muted">
        {low !== null && high !== null
          ? `${format(low)} to ${format(high)}`
          : value === null
            ? "undefined"
            : "no interval"}
        {note}
      </span>
    </Td>
  );
}
