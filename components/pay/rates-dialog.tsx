import { type ReactNode, useId } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import type { ApiOutput } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import { PAY_UNITS, type PayUnit } from "@/lib/domain/pay/earnings";
import { AMOUNT_PATTERN, currencyCodes } from "@/lib/domain/pay/money";
import { ROLES } from "@/lib/domain/project/roles";
import { WORK_NAMES } from "./words";

export type Rates = ApiOutput<"GET /projects/{slug}/payroll/rates">;

const currencyNames = new Intl.DisplayNames("en", { type: "currency" });

export function RatesDialog({ currency, rates, onClose }: Rates & { onClose(): void }): ReactNode {
  const { slug } = useProject();
  const form = useId();
  const save = useAction("PUT /projects/{slug}/payroll/rates", onClose);

  function submit(text: (name: string) => string): void {
    const given = ROLES.filter((role) => text(role)).map((role) => [
      role,
      { amount: text(role), per: text(`${role}Per`) as PayUnit },
    ]);
    save.mutate({ slug, currency: text("currency"), rates: Object.fromEntries(given) });
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Set rates"
      description="They apply to tasks approved from now on. Rework is part of the rate. Use 0 for unpaid work."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" pending={save.isPending}>
            Save rates
          </Button>
        </>
      }
    >
      <Form id={form} onSubmit={submit}>
        <Field label="Currency">
          <Select name="currency" defaultValue={currency ?? "USD"}>
            {currencyCodes().map((code) => (
              <option key={code} value={code}>
                {code}, {currencyNames.of(code)}
              </option>
            ))}
          </Select>
        </Field>
        <div className="grid grid-cols-[auto_1fr_auto] items-center gap-2">
          {ROLES.map((role) => {
            const rate = rates.find((each) => each.role === role);
            return (
              <div key={role} className="contents">
                <label htmlFor={`${form}${role}`} className="pr-4 text-[13px] font-medium">
                  {WORK_NAMES[role]} rate
                </label>
                <Input
                  id={`${form}${role}`}
                  name={role}
                  defaultValue={rate?.amount}
                  required={Boolean(rate)}
                  inputMode="decimal"
                  autoComplete="off"
                  pattern={AMOUNT_PATTERN.source}
                  title="An amount such as 1.50, with a point and up to six decimals"
                  placeholder="No rate"
                  className="text-right tabular-nums"
                />
                <Select name={`${role}Per`} aria-label={`${WORK_NAMES[role]} unit`} defaultValue={rate?.per}>
                  {PAY_UNITS.map((unit) => (
                    <option key={unit} value={unit}>
                      a {unit}
                    </option>
                  ))}
                </Select>
              </div>
            );
          })}
        </div>
        <FormError error={save.error} />
      </Form>
    </Dialog>
  );
}
