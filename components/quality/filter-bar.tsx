import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/input";
import type { ApiOutput } from "@/lib/client/api";
import { DAY, dayOf } from "@/lib/domain/quality/periods";
import { QUALITY_FILTER_KEYS } from "@/lib/domain/quality/selection";
import type { Address } from "./use-address";

type Choices = ApiOutput<"GET /projects/{slug}/quality">["choices"];

const RECENT = { Today: 1, "Last 7 days": 7, "Last 30 days": 30, "Last 90 days": 90 };

function TimeFilter({ address: { filter, change } }: { address: Address }): ReactNode {
  const [now] = useState(Date.now);
  const [choosing, setChoosing] = useState(false);
  const starts = Object.entries(RECENT).map(([name, days]) => ({
    name,
    from: dayOf(now - (days - 1) * DAY),
  }));
  const custom =
    choosing || !!filter.to || (!!filter.from && !starts.some(({ from }) => from === filter.from));
  const day = (key: "from" | "to", label: string): ReactNode => (
    <Input
      type="date"
      aria-label={label}
      className="w-36"
      max="9999-12-31"
      defaultValue={filter[key]}
      // A year that is still being typed starts with zeros.
      onChange={({ target: { value } }) => !value.startsWith("0") && change({ [key]: value })}
    />
  );
  return (
    <>
      <Select
        aria-label="Time"
        className="w-36"
        value={custom ? "custom" : (filter.from ?? "")}
        onChange={({ target: { value } }) => {
          setChoosing(value === "custom");
          if (value !== "custom") change({ from: value, to: undefined });
        }}
      >
        <option value="">All time</option>
        {starts.map(({ name, from }) => (
          <option key={name} value={from}>
            {name}
          </option>
        ))}
        <option value="custom">Choose days…</option>
      </Select>
      {custom && (
        <span className="flex items-center gap-1.5 text-muted">
          {day("from", "First day")} to {day("to", "Last day")} UTC
        </span>
      )}
    </>
  );
}

export function FilterBar({ address, choices }: { address: Address; choices?: Choices }): ReactNode {
  const { filter, change } = address;
  const [cleared, setCleared] = useState(0);
  const choose = (
    key: string,
    label: string,
    any: string,
    options: [value: string, text: string][] = [],
  ): ReactNode => {
    const value = filter[key] ?? "";
    if (!value && options.length < (key === "rubric" ? 2 : 1)) return null;
    return (
      <Select
        aria-label={label}
        className="w-44"
        value={value}
        onChange={(event) => change({ [key]: event.target.value })}
      >
        <option value="">{any}</option>
        {value && !options.some(([each]) => each === value) && (
          <option value={value}>{key === "person" ? "Someone with no work here" : value}</option>
        )}
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </Select>
    );
  };
  return (
    <div role="group" aria-label="Filters" className="flex flex-wrap items-center gap-2">
      <TimeFilter key={cleared} address={address} />
      {choose(
        "person",
        "Person",
        "Everyone",
        choices?.people.map(({ id, name }) => [id, name]),
      )}
      {choose(
        "policy",
        "Policy",
        "All policies",
        choices?.policies.map((name) => [name, name]),
      )}
      {choose(
        "rubric",
        "Rubric version",
        "All rubric versions",
        choices?.rubrics.map((each) => [`${each}`, `Rubric version ${each}`]),
      )}
      {Object.keys(filter).length > 0 && (
        <Button
          variant="ghost"
          onClick={() => {
            setCleared(cleared + 1);
            change(Object.fromEntries(QUALITY_FILTER_KEYS.map((key) => [key, undefined])));
          }}
        >
          <X />
          Clear filters
        </Button>
      )}
    </div>
  );
}
