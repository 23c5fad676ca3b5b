"use client";

import { Plug, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import { Td } from "@/components/ui/table";
import { usePages } from "@/lib/client/pages";
import type { EndpointView } from "@/lib/contracts/models";
import { count, number } from "@/lib/domain/wording";
import { EndpointCells } from "./endpoint-cells";
import { ModelDialog } from "./model-dialog";
import { PagedTable } from "./paged-table";

function Cells(endpoint: EndpointView): ReactNode {
  const { model, hasKey, concurrency, judges } = endpoint;
  const description =
    judges > 0
      ? `${count(judges, "judge")} will need another endpoint to run again. What was judged stays.`
      : "No judge uses it.";
  return (
    <EndpointCells
      of="models"
      endpoint={endpoint}
      removal={{ action: "Remove endpoint", description }}
      editor={(onClose) => <ModelDialog endpoint={endpoint} onClose={onClose} />}
    >
      <Td className="wrap-anywhere">{model}</Td>
      <Td className="text-muted">{hasKey ? "Stored" : "None"}</Td>
      <Td numeric>{concurrency}</Td>
      <Td numeric>{number(judges)}</Td>
    </EndpointCells>
  );
}

const FIGURES = ["Calls at once", "Judges"];

export function ModelsPage(): ReactNode {
  const query = usePages("GET /admin/models", {});
  const [adding, setAdding] = useState(false);
  return (
    <Card
      flush
      title="Model endpoints"
      description="Runs, screenshots and guidelines are sent to an endpoint's address. The leads of every project can use each one."
      actions={
        <Button variant="primary" onClick={() => setAdding(true)}>
          <Plus /> Add an endpoint
        </Button>
      }
    >
      <PagedTable
        label="Model endpoints"
        query={query}
        rowsOf={({ models }) => models}
        columns={["Endpoint", "Model", "Key", ...FIGURES, "Actions"]}
        numeric={FIGURES}
        empty={
          <EmptyState
            icon={Plug}
            title="No endpoint yet"
            description="Until you add one, no model is called. It can be any server that answers OpenAI's chat completions, hosted or your own."
          />
        }
      >
        {(endpoint) => <Cells {...endpoint} />}
      </PagedTable>
      {adding && <ModelDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}
