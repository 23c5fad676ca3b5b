"use client";

import { Command } from "cmdk";
import { ChevronLeft, ListFilter } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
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
  // Held here, so that Enter takes the first choice even when the choices arrive after the typing.
  const [pointed, setPointed] = useState<string>();
  const current = choices.find(({ value }) => JSON.stringify(value) === pointed) ?? choices[0];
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
      <Command
        loop
        label={title}
        shouldFilter={false}
        vimBindings={false}
        value={JSON.stringify(current?.value) ?? ""}
        onValueChange={setPointed}
      >
        <Command.Input
          autoFocus
          placeholder={`${title}…`}
          maxLength={200}
          value={typed}
          onValueChange={setTyped}
          onKeyDown={({ key, repeat }) => key === "Backspace" && !typed && !repeat && onBack()}
          className="h-10 w-full border-b pr-10 pl-3 outline-none! placeholder:text-muted"
        />
        <Command.List
          label={title}
          className={choices.length > 0 ? "max-h-80 scroll-py-1 overflow-y-auto p-1" : ""}
        >
          {choices.map((choice) => (
            <Command.Item
              key={choice.value}
              value={JSON.stringify(choice.value)}
              title={choice.label}
              className="flex h-8 cursor-pointer items-center justify-between gap-3 rounded-md px-2 data-[selected=true]:bg-ink/8"
              onSelect={() => onChoose(choice)}
            >
              <span className="truncate">{choice.label || <i>Empty</i>}</span>
              <span className="shrink-0 text-xs text-muted">{choice.hint}</span>
            </Command.Item>
          ))}
        </Command.List>
        {choices.length === 0 && (
          <p role="status" className="px-3 py-4 text-muted">
            {error ?? (loading ? "Loading…" : nothing)}
          </p>
        )}
      </Command>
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
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button keys="F">
          <ListFilter />
          Filter
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Add a filter"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 w-80 rounded-lg border bg-surface shadow-lg outline-none"
        >
          <Picker
            onPick={(change) => {
              setOpen(false);
              onChange(change);
            }}
          />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
