import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { TaskFilter } from "@/lib/contracts/task-filter";

/** A filter in words, for the pages that are handed one by the explorer. */
export function FilterSummary({ filter }: { filter: TaskFilter }): ReactNode {
  return Object.entries(filter).map(([key, value]) => (
    <Badge key={key}>
      {key}: {value}
    </Badge>
  ));
}
