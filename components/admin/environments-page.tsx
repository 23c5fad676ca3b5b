"use client";

import { Boxes, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import { Td } from "@/components/ui/table";
import { usePages } from "@/lib/client/pages";
import { count, number } from "@/lib/domain/wording";
import { EndpointCells } from "./endpoint-cells";
import { EnvironmentDialog } from "./environment-dialog";
import { PagedTable } from "./paged-table";

const FIGURES = ["Calls at once", "Time limit", "Projects"];

const removalOf = (projects: number): { action: string; description: string } => ({
  action: "Remove environment",
  description:
    projects > 0
      ? `${count(projects, "project")} will need another environment to fork or probe. What was measured stays.`
      : "No project uses it.",
});

export function EnvironmentsPage(): ReactNode {
  const query = usePages("GET /admin/environments", {});
  const [adding, setAdding] = useState(false);
  // Only a try reads an environment's checks, so one follows each save.
  const [saves, setSaves] = useState<Record<string, number>>({});
  const onSaved = (id: string): void => setSaves((all) => ({ ...all, [id]: (all[id] ?? 0) + 1 }));
  return (
    <Card
      flush
      title="Environments"
      description="Runs are sent to an environment's address, with their metadata. The lead of any project can choose one. Try it again when its checks change."
      actions={
        <Button variant="primary" onClick={() => setAdding(true)}>
          <Plus /> Add an environment
        </Button>
      }
    >
      <PagedTable
        label="Environments"
        query={query}
        rowsOf={({ environments }) => environments}
        columns={["Environment", "Checks", "Key", ...FIGURES, "Actions"]}
        numeric={FIGURES}
        empty={
          <EmptyState
            icon={Boxes}
            title="No environment yet"
            description="An environment is a server that you put in front of your own sandbox and agent. It restores a run to any step, runs on from there, and answers checks on the final state."
          />
        }
      >
        {(environment) => (
          <EndpointCells
            of="environments"
            endpoint={environment}
            saves={saves[environment.id]}
            removal={removalOf(environment.projects)}
            editor={(onClose) => (
              <EnvironmentDialog environment={environment} onSaved={onSaved} onClose={onClose} />
            )}
          >
            <Td className="wrap-anywhere">
              {environment.checks.map(({ name }) => name).join(", ") || (
                <span className="text-muted">None</span>
              )}
            </Td>
            <Td className="text-muted">{environment.hasKey ? "Stored" : "None"}</Td>
            <Td numeric>{environment.concurrency}</Td>
            <Td numeric className="whitespace-nowrap">
              {number(environment.timeoutMs / 1000)} s
            </Td>
            <Td numeric>{number(environment.projects)}</Td>
          </EndpointCells>
        )}
      </PagedTable>
      {adding && <EnvironmentDialog onSaved={onSaved} onClose={() => setAdding(false)} />}
    </Card>
  );
}
