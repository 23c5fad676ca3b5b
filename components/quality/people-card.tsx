import type { ReactNode } from "react";
import { Glossary } from "@/components/charts/glossary";
import { IntervalBar } from "@/components/charts/interval-bar";
import type { Range } from "@/components/charts/scale";
import { ROLE_NAMES } from "@/components/tasks/wording";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { PassRole } from "@/lib/domain/project/roles";
import type { PersonReport } from "@/lib/domain/quality/schema";
import type { PersonMeasure } from "@/lib/domain/quality/selection";
import { OpenFigure, Reasons } from "./figures";
import { points } from "./format";
import { MEASURES } from "./measures";

const COLUMNS: Record<PassRole, PersonMeasure[]> = {
  annotator: ["disagreement", "approval", "rework", "leniency", "time", "bulk", "quick"],
  reviewer: ["disagreement", "audit", "concession", "leniency", "time", "bulk", "quick"],
  auditor: ["disagreement", "leniency", "time", "bulk", "quick"],
};

const EXCESS = {
  label: "Beyond peers",
  meaning:
    "How much more they differ than others who had the same partners, in points. A careless partner does not raise it.",
};

interface PeopleCardProps {
  role: PassRole;
  people: PersonReport[];
  /** Leaves out the figures that only review gives. */
  reviewed: boolean;
  nameOf(id: string): string;
}

export function PeopleCard({ role, people: team, reviewed, nameOf }: PeopleCardProps): ReactNode {
  const people = team.filter(({ roles }) => roles.includes(role));
  if (people.length === 0) return null;
  const columns = COLUMNS[role].filter(
    (measure) => reviewed || (measure !== "approval" && measure !== "rework"),
  );
  const reach = Math.max(
    0.1,
    ...team.flatMap(({ excess }) => [excess.low ?? 0, excess.high ?? 0].map(Math.abs)),
  );
  const range: Range = [-reach, reach];
  const terms = [EXCESS, ...columns.map((measure) => MEASURES[measure])];
  const title = `${ROLE_NAMES[role]}s`;
  return (
    <Card
      flush
      title={title}
      description="By name, not by rank. A figure is marked only where chance cannot explain it."
    >
      <Table label={title}>
        <THead>
          <Tr>
            <Th>Name</Th>
            {terms.map(({ label, meaning }, index) => (
              <Th key={label} numeric title={meaning} colSpan={index === 0 ? 2 : 1}>
                {label}
              </Th>
            ))}
          </Tr>
        </THead>
        <TBody>
          {people.map(({ id, figures, excess, flagged }) => (
            <Tr key={id} className="*:not-first:px-2 *:last:pr-4">
              <Th scope="row" title={nameOf(id)} className="max-w-44 truncate">
                {nameOf(id)}
              </Th>
              <Td className="w-28 pr-0!">
                <IntervalBar estimate={excess} range={range} reference={0} />
              </Td>
              <Td numeric>
                <OpenFigure
                  name={`${nameOf(id)}, ${EXCESS.label}`}
                  figure={excess}
                  format={points}
                  selection={{ of: "disagreement", who: id }}
                  flagged={flagged.includes("disagreement")}
                  stacked
                />
              </Td>
              {columns.map((measure) => (
                <Td key={measure} numeric>
                  <OpenFigure
                    name={`${nameOf(id)}, ${MEASURES[measure].label}`}
                    figure={figures[measure]}
                    format={MEASURES[measure].format}
                    selection={{ of: measure, who: id }}
                    flagged={measure !== "disagreement" && flagged.includes(measure)}
                    stacked
                  />
                </Td>
              ))}
            </Tr>
          ))}
        </TBody>
      </Table>
      <Reasons
        of={people.flatMap(({ figures, excess }) => [excess, ...columns.map((measure) => figures[measure])])}
      />
      <Glossary terms={terms} />
    </Card>
  );
}
