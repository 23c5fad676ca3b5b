"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { useApi } from "@/lib/client/queries";
import type { FilterKey } from "@/lib/domain/project/task-filter";
import { describeFilter, FILTER_NAMES } from "./words";

function useWords(name: FilterKey, value: string): string {
  const { slug, rubric } = useProject();
  const of = name === "person" || name === "import" ? name : undefined;
  const query = useApi(
    "GET /projects/{slug}/tasks/suggestions",
    { slug, of, text: value },
    { enabled: !!of },
  );
  if (!of) return describeFilter(name, value, rubric);
  return query.isPending
    ? "…"
    : (query.data?.options.find((each) => each.value === value)?.label ?? "Unknown");
}

interface ChipProps {
  name: FilterKey;
  value: string;
  onRemove?(): void;
}

export function Chip({ name, value, onRemove }: ChipProps): ReactNode {
  const words = useWords(name, value);
  return (
    <span className="inline-flex h-6 max-w-full items-center gap-1 rounded-md border bg-surface px-2 text-xs">
      <span className="shrink-0 text-muted">{FILTER_NAMES[name]}: </span>
      <span title={words} className="max-w-96 truncate font-medium">
        {words}
      </span>
      {onRemove && (
        <button
          type="button"
          aria-label={`Remove the ${FILTER_NAMES[name].toLowerCase()} filter`}
          className="-mr-2 grid size-6 shrink-0 place-items-center rounded-md text-muted hover:text-ink"
          onClick={onRemove}
        >
          <X aria-hidden className="size-3.5" />
        </button>
      )}
    </span>
  );
}
