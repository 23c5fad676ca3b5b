import { type ReactNode, useState } from "react";
import { FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Loaded, Skeleton } from "@/components/ui/states";
import { useApi, useAction } from "@/lib/client/queries";
import { count, number } from "@/lib/domain/wording";
import type { Payroll } from "./people-table";
import { usePeriod } from "./period-select";
import { moment, money } from "./words";

/** A day as a date input writes it, in the reader's own time zone. */
const today = (): string => new Date().toLocaleDateString("sv");

export function CloseDialog({ open, onClose }: { open: Payroll; onClose(): void }): ReactNode {
  const { slug } = useProject();
  const [, showPeriod] = usePeriod();
  const [first] = useState(today);
  const [lastDay, setLastDay] = useState(first);
  const end = new Date(`${lastDay}T23:59:59.999`);
  const until = Number.isNaN(end.getTime()) ? undefined : end.toISOString();
  // What is shown is what gets closed, so it must not change under the reader.
  const due = useApi(
    "GET /projects/{slug}/payroll",
    { slug, until },
    { enabled: Boolean(until), gcTime: 0, refetchOnWindowFocus: false },
  );
  const close = useAction("POST /projects/{slug}/payroll/periods", ({ number }) => {
    onClose();
    showPeriod(number);
  });
  const preview = until ? due.data : undefined;
  const unpriced = open.unpriced.reduce((sum, { tasks }) => sum + tasks, 0);

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Close period ${(open.periods[0]?.number ?? 0) + 1}`}
      description="A closed period never changes. Everyone in it is told what they earned."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            disabled={!preview?.people.length}
            pending={close.isPending}
            onClick={() => close.mutate({ slug, until: preview?.asOf })}
          >
            Close and notify
          </Button>
        </>
      }
    >
      <div className="space-y-4">
        <Field label="Last day" hint="In your time zone. Tasks approved later go into the next period.">
          <Input
            type="date"
            className="w-44"
            value={lastDay}
            max={first}
            onChange={(event) => setLastDay(event.target.value)}
          />
        </Field>
        {until && (
          <div role="status" className="rounded-md bg-sunken px-3 py-2.5">
            <Loaded query={due} skeleton={<Skeleton className="h-13" />}>
              {({ people, total, currency, asOf }) => (
                <>
                  <p className="text-xl/8 font-semibold tracking-tight tabular-nums">
                    {money(total, currency)}
                  </p>
                  <p className="text-[13px]/5 text-muted">
                    {people.length === 0
                      ? "Nothing is due for"
                      : `To ${number(people.length)} ${people.length === 1 ? "person" : "people"}, for`}{" "}
                    work approved up to {moment(asOf)}.
                  </p>
                </>
              )}
            </Loaded>
          </div>
        )}
        {unpriced > 0 && (
          <Notice tone="warn">Left for a later period, having no rate yet: {count(unpriced, "task")}.</Notice>
        )}
        <FormError error={close.error} />
      </div>
    </Dialog>
  );
}
