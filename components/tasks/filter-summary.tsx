import type { ReactNode } from "react";
import type { TaskFilter } from "@/lib/contracts/task-filter";
import { FILTER_KEYS } from "@/lib/domain/project/task-filter";
import { Chip } from "./filters/chip";

/** A filter in words, for the pages that are handed one by the explorer. */
export function FilterSummary({ filter }: { filter: TaskFilter }): ReactNode {
  return FILTER_KEYS.map((key) => filter[key] && <Chip key={key} name={key} value={filter[key]} />);
}
