"use client";

import { ChevronLeft, ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { ChoiceSearch } from "@/components/ui/choice-search";
import { Popover } from "@/components/ui/popover";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { FilterKey } from "@/lib/domain/project/task-filter";
import type { FilterChange } from "../use-task-filters";
import { type Choice, type Picked, useChoices } from "./use-choices";
import { FILTER_NAMES } from "./words";

interface StageProps {
  picked: Picked;
  onChoose(choice: Choice): void;
  onBack(): void;
}

function Stage({ picked, onChoose, onBack }: StageProps): ReactNode {
  const { kind, subject } = picked;
  const [typed, setTyped] = useState("");
  const { choices, loading, error } = useChoices(picked, typed);
  const title = subject ? `${subject.label} is` : kind ? FILTER_NAMES[kind] : "Filter by";
  const nothing = subject
    ? "Type the value to look for."
    : typed
      ? "Nothing matches."
      : "There are none yet.";

  return (
    <div className="relative">
      {kind && (
        <IconButton label="Back" size="sm" className="absolute top-1.5 right-1.5" onClick={onBack}>
          <ChevronLeft />
        </IconButton>
      )}
      <ChoiceSearch
        {...{ title, typed, choices, onChoose, onBack }}
        onType={setTyped}
        status={error ?? (loading ? "Loading…" : nothing)}
      />
    </div>
  );
}

function Picker({ onPick }: { onPick(change: FilterChange): void }): ReactNode {
  const [picked, setPicked] = useState<Picked>({});
  const { kind, subject } = picked;
  function choose(choice: Choice): void {
    if (!kind) setPicked({ kind: choice.value as FilterKey });
    else if (subject) onPick({ [kind]: `${subject.value}=${choice.value}` });
    else if (kind === "label" || kind === "metadata") setPicked({ kind, subject: choice });
    else onPick({ [kind]: choice.value });
  }
  return (
    <Stage
      key={`${kind} ${subject?.value}`}
      picked={picked}
      onChoose={choose}
      onBack={() => setPicked(subject ? { kind } : {})}
    />
  );
}

export function AddFilter({ onChange }: { onChange(change: FilterChange): void }): ReactNode {
  const [open, setOpen] = useState(false);
  useShortcuts([
    { id: "tasks.filter", keys: ["f"], label: "Add a filter", group: "Tasks", run: () => setOpen(true) },
  ]);
  return (
    <Popover
      label="Add a filter"
      className="w-80"
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button keys="F">
          <ListFilter />
          Filter
        </Button>
      }
    >
      <Picker
        onPick={(change) => {
          setOpen(false);
          onChange(change);
        }}
      />
    </Popover>
  );
}
