import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/input";
import { withQuery } from "@/lib/client/task-filter";
import type { PayPeriod } from "@/lib/contracts/pay";
import { day } from "./words";

/** The closed period in the address, where a notice can link to it. */
export function usePeriod(): [number | undefined, (period?: number) => void] {
  const path = usePathname();
  const period = Number(useSearchParams().get("period"));
  return [
    Number.isInteger(period) && period > 0 ? period : undefined,
    (next) => history.pushState(null, "", withQuery(path, { period: next?.toString() })),
  ];
}

export function PeriodSelect({ periods = [] }: { periods?: PayPeriod[] }): ReactNode {
  const [period, setPeriod] = usePeriod();
  if (periods.length === 0 && !period) return null;
  return (
    <Select
      aria-label="Period"
      value={period ?? ""}
      onChange={(event) => setPeriod(Number(event.target.value) || undefined)}
    >
      {period && !periods.some(({ number }) => number === period) && (
        <option value={period}>Period {period}</option>
      )}
      <option value="">Open period</option>
      {periods.map(({ number, until }) => (
        <option key={number} value={number}>
          Period {number}, to {day(until)}
        </option>
      ))}
    </Select>
  );
}
