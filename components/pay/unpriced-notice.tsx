import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "@/components/accounts/confirm-dialog";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import type { RoleRate } from "@/lib/contracts/pay";
import type { Role } from "@/lib/domain/project/roles";
import { count } from "@/lib/domain/wording";
import { rateWords, WORK_NAMES } from "./words";

export function UnpricedNotice({
  role,
  tasks,
  rate,
}: {
  role: Role;
  tasks: number;
  rate?: RoleRate;
}): ReactNode {
  const { slug } = useProject();
  const [at, setAt] = useState<"rate" | "nothing" | null>(null);
  const price = useAction("POST /projects/{slug}/payroll/unpriced", () => setAt(null));
  const work = count(tasks, WORK_NAMES[role].toLowerCase());
  const pay = rate && Number(rate.amount) > 0 ? `Pay ${rateWords(rate, rate.currency)}` : null;
  return (
    <Notice
      tone="warn"
      action={
        <>
          {pay && (
            <Button size="sm" aria-label={`${pay} for ${work}`} onClick={() => setAt("rate")}>
              {pay}
            </Button>
          )}
          <Button size="sm" aria-label={`Leave unpaid: ${work}`} onClick={() => setAt("nothing")}>
            Leave unpaid
          </Button>
        </>
      }
    >
      {work} had no rate at approval, and {tasks === 1 ? "stays" : "stay"} open until you decide.
      {!rate && " To pay for this work, set its rate first."}
      {at && (
        <ConfirmDialog
          title={at === "rate" ? `${pay} for ${work}?` : `Leave ${work} unpaid?`}
          description="People see this on their statements. It cannot be undone."
          action={at === "rate" ? "Apply the rate" : "Leave unpaid"}
          request={price}
          onConfirm={() => price.mutate({ slug, role, at })}
          onClose={() => setAt(null)}
        />
      )}
    </Notice>
  );
}
