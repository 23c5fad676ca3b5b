import { keepPreviousData } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import type { Payee } from "@/lib/contracts/pay";
import { usePeriod } from "./period-select";
import { Statement } from "./statement";
import { describePeriod, periodName } from "./words";

export function StatementDialog({ person, onClose }: { person: Payee; onClose(): void }): ReactNode {
  const { slug } = useProject();
  const [period] = usePeriod();
  const [page, setPage] = useState(1);
  const query = useApi(
    "GET /projects/{slug}/payroll/people/{userId}",
    { slug, userId: person.id, period, page },
    { placeholderData: keepPreviousData },
  );
  return (
    <Dialog
      open
      size="xl"
      onOpenChange={onClose}
      title={`Statement of ${person.name}`}
      description={
        query.data ? `${periodName(query.data.period)}. ${describePeriod(query.data)}.` : person.email
      }
    >
      <Card flush>
        <Loaded query={query}>
          {(statement) => (
            <Statement
              statement={statement}
              page={page}
              onTurn={setPage}
              tasksPath={`/projects/${slug}/tasks`}
            />
          )}
        </Loaded>
      </Card>
    </Dialog>
  );
}
