import { type ReactNode, useState } from "react";
import { FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { useAction, useApi } from "@/lib/client/queries";
import { count } from "@/lib/domain/wording";
import { OutdatedList, type OutdatedVersion } from "./outdated-list";
import { RequeueDialog } from "./requeue-dialog";

export function OutdatedCard(): ReactNode {
  const { slug, rubricVersion } = useProject();
  const { data, error } = useApi(
    "GET /projects/{slug}/rubric/outdated",
    { slug },
    { refetchOnWindowFocus: false },
  );
  const catchUp = useAction("POST /projects/{slug}/rubric/requeue");
  // As they stood when the dialog opened, since it outlives them.
  const [requeuing, setRequeuing] = useState<OutdatedVersion[]>();
  const { untouched = 0, versions = [] } = data ?? {};
  return (
    <>
      <FormError error={error ?? catchUp.error} />
      {untouched > 0 && (
        <Notice
          action={
            <Button
              size="sm"
              pending={catchUp.isPending}
              onClick={() => catchUp.mutate({ slug, versions: [] })}
            >
              Move to version {rubricVersion}
            </Button>
          }
        >
          Not started, and still on an earlier version: {count(untouched, "task")}.
        </Notice>
      )}
      {versions.length > 0 && (
        <Card
          flush
          title="Tasks on earlier versions"
          actions={
            <Button size="sm" onClick={() => setRequeuing(versions)}>
              Queue again…
            </Button>
          }
        >
          <OutdatedList versions={versions} />
        </Card>
      )}
      {requeuing && <RequeueDialog versions={requeuing} onClose={() => setRequeuing(undefined)} />}
    </>
  );
}
