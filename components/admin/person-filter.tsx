import { keepPreviousData } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ChoiceSearch } from "@/components/ui/choice-search";
import { Popover } from "@/components/ui/popover";
import { useApi } from "@/lib/client/queries";

/** There may be thousands of people, so the server does the searching. */
export function PersonFilter({ id, onChange }: { id?: string; onChange(id: string): void }): ReactNode {
  const [open, setOpen] = useState(false);
  const [search, setSearch] = useState("");
  const chosen = useApi("GET /users", { search: id, limit: 1 }, { enabled: Boolean(id) });
  const found = useApi(
    "GET /users",
    { search, limit: 8 },
    { enabled: open, placeholderData: keepPreviousData },
  );
  const name = id ? (chosen.data?.users[0]?.name ?? "One person") : "Everyone";
  const people = (found.data?.users ?? []).map((user) => ({
    value: user.id,
    label: user.name,
    hint: !user.deactivatedAt && user.email,
  }));

  function choose(person: string): void {
    onChange(person);
    setOpen(false);
    setSearch("");
  }
  return (
    <Popover
      label="Person"
      className="w-96"
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button
          aria-label={`Person: ${name}`}
          className="w-48 justify-between! border-line-strong! pr-2! pl-2.5! font-normal!"
        >
          <span className="truncate">{name}</span> <ChevronDown className="text-muted" />
        </Button>
      }
    >
      <ChoiceSearch
        title="Find a person"
        typed={search}
        onType={setSearch}
        choices={id && !search ? [{ value: "", label: "Everyone" }, ...people] : people}
        status={found.error?.message ?? (found.data ? "Nobody matches." : "Loading…")}
        onChoose={({ value }) => choose(value)}
      />
    </Popover>
  );
}
