"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, ListChecks, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { asState, STATES, statesOf } from "./states";
import { TaskSearch } from "./task-search";
import { TaskTable } from "./task-table";
import { useTaskFilters } from "./use-task-filters";
import { number } from "./wording";

const PAGE = 50;

export function TaskList(): ReactNode {
  const { slug, workflow } = useProject();
  const [{ state, search, trail }, change] = useTaskFilters();
  const query = useApi(
    "GET /projects/{slug}/tasks",
    { slug, state, search: search.trim() || undefined, cursor: trail.at(-1)?.toString(), limit: PAGE },
    { placeholderData: keepPreviousData },
  );
  const next = query.data?.next ?? null;
  const shown = query.data?.tasks.length ?? 0;
  const before = trail.length * PAGE;

  const empty =
    state || search || trail.length > 0 ? (
      <EmptyState
        icon={SearchX}
        title="No task matches"
        action={<Button onClick={() => change({ state: undefined, search: "" })}>Clear filters</Button>}
      />
    ) : (
      <EmptyState
        icon={ListChecks}
        title="No tasks yet"
        description="Each run that you import becomes a task."
        action={
          <ButtonLink variant="primary" href={`/projects/${slug}/import`}>
            Import runs
          </ButtonLink>
        }
      />
    );

  return (
    <div className="space-y-4">
      <PageHeader title="Tasks" />
      <div className="flex flex-wrap items-center gap-2">
        <TaskSearch value={search} onChange={(text) => change({ search: text })} />
        <Select
          aria-label="State"
          className="w-44"
          value={state ?? ""}
          onChange={(event) => change({ state: asState(event.target.value) })}
        >
          <option value="">All states</option>
          {statesOf(workflow).map((option) => (
            <option key={option} value={option}>
              {STATES[option].label}
            </option>
          ))}
        </Select>
        <nav aria-label="Pages" className="ml-auto flex items-center gap-2">
          <span role="status" className="mr-1 text-muted tabular-nums">
            {shown > 0 && `Tasks ${number(before + 1)}–${number(before + shown)}`}
          </span>
          <Button disabled={trail.length === 0} onClick={() => change({ trail: trail.slice(0, -1) })}>
            <ChevronLeft />
            Previous
          </Button>
          <Button
            disabled={next === null}
            onClick={() =>
              next !== null && !query.isPlaceholderData && change({ trail: [...trail, Number(next)] })
            }
          >
            Next
            <ChevronRight />
          </Button>
        </nav>
      </div>
      <Card flush aria-busy={query.isPlaceholderData}>
        <Loaded query={query}>
          {({ tasks }) => (tasks.length > 0 ? <TaskTable slug={slug} tasks={tasks} /> : empty)}
        </Loaded>
      </Card>
    </div>
  );
}
