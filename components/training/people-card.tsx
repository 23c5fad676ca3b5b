import type { ReactNode } from "react";
import { percent } from "@/components/overview/format";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import type { Score, Training } from "@/lib/contracts/training";
import { count } from "@/lib/domain/wording";
import { PersonActions } from "./person-actions";
import { STANDING_WORDS } from "./wording";

function ScoreCell({ score: { value, low, high, n, tasks }, of }: { score: Score; of: number }): ReactNode {
  if (value === null) return <Td className="text-muted">None yet</Td>;
  return (
    <Td className="whitespace-nowrap tabular-nums">
      <span className="font-medium">{percent(value)}</span>{" "}
      {low !== null && high !== null && (
        <span className="text-xs text-muted">
          {percent(low)} to {percent(high)}
        </span>
      )}
      <span className="block text-xs text-muted">
        {count(n, "answer")}, {tasks} of {count(of, "task")}
      </span>
    </Td>
  );
}

export function PeopleCard({ people, rules }: Training): ReactNode {
  return (
    <Card
      flush
      title="People"
      description="Scores are the share of answers that match the trusted ones, with a 95% interval. Leads are exempt."
    >
      <Table label="People">
        <THead>
          <Tr>
            <Th>Person</Th>
            <Th>Standing</Th>
            <Th>Practised</Th>
            <Th>Exam</Th>
            <Th>Latest checks</Th>
            <Th numeric>Checks left to give</Th>
            <Th>
              <span className="sr-only">Actions</span>
            </Th>
          </Tr>
        </THead>
        <TBody>
          {people.map((person) => (
            <Tr key={person.id}>
              <Td className="max-w-56">
                <span className="block truncate font-medium">{person.name}</span>
                <span className="block truncate text-xs text-muted first-letter:uppercase">
                  {person.roles.join(", ")}
                </span>
              </Td>
              <Td className="whitespace-nowrap">
                <Badge tone={STANDING_WORDS[person.standing][1]}>{STANDING_WORDS[person.standing][0]}</Badge>
                {person.standing !== "active" && (
                  <TimeAgo date={person.since} className="ml-2 text-xs text-muted" />
                )}
              </Td>
              <Td className="tabular-nums">{person.practised}</Td>
              <ScoreCell score={person.exam} of={rules.examTasks} />
              <ScoreCell score={person.checks} of={rules.checkWindow} />
              <Td numeric>{person.unseen.check}</Td>
              <Td>
                <PersonActions person={person} />
              </Td>
            </Tr>
          ))}
        </TBody>
      </Table>
    </Card>
  );
}
