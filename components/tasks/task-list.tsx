"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Download, Snowflake } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { ForkTasks } from "@/components/forks/fork-tasks";
import { useProject } from "@/components/shell/use-project";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { ApiError, type ApiOutput } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { withQuery } from "@/lib/client/task-filter";
import type { BulkAction } from "@/lib/contracts/task-list";
import { isRevealing, REVEALING_KEYS } from "@/lib/domain/project/task-filter";
import { count } from "@/lib/domain/wording";
import { BulkBar } from "./bulk/bulk-bar";
import { BulkDialog, type BulkRequest } from "./bulk/bulk-dialog";
import { useTicks } from "./bulk/use-ticks";
import { FilterBar } from "./filters/filter-bar";
import { useAcknowledgement } from "./filters/use-acknowledgement";
import { rememberList } from "./last-list";
import { ExposureWarning, NoMatch, NoTasks } from "./list-states";
import { Matches, Pager } from "./pager";
import { TaskTable } from "./task-table";
import { useTaskFilters } from "./use-task-filters";

export function TaskList(): ReactNode {
  const { slug, uses } = useProject();
  const filters = useTaskFilters();
  const { filter, sort, trail, address } = filters;
  const [acknowledge, giveAcknowledgement] = useAcknowledgement(slug, filter);
  const query = useApi(
    "GET /projects/{slug}/tasks",
    { slug, ...filter, sort, cursor: trail.at(-1), acknowledge },
    { placeholderData: keepPreviousData },
  );
  const { data, isPlaceholderData: stale } = query;
  const problem = query.error instanceof ApiError ? query.error.problem : undefined;
  const ticks = useTicks(JSON.stringify(filter), data?.tasks.map(({ id }) => id) ?? []);
  const [request, setRequest] = useState<BulkRequest>();
  const filtered = Object.keys(filter).length > 0;
  const empty = !filtered && !stale && data?.total === 0;

  useEffect(() => {
    if (data && !stale) rememberList(slug, { address, ids: data.tasks.map(({ id }) => id) });
  }, [slug, address, data, stale]);

  const { ticked } = ticks;
  const selection = ticked === "all" ? { filter, acknowledge } : { ids: ticked };
  const act = (action: BulkAction): void => setRequest({ slug, action, ...selection });

  function turn(cursors: string[]): void {
    if (stale) return;
    filters.turnTo(cursors);
    scrollTo(0, 0);
  }

  function results(page: ApiOutput<"GET /projects/{slug}/tasks">): ReactNode {
    if (page.total === 0) return filtered ? <NoMatch onClear={filters.clear} /> : <NoTasks slug={slug} />;
    if (page.tasks.length === 0) {
      const first = <Button onClick={() => turn([])}>Go to the first page</Button>;
      return <EmptyState title="No task is left on this page" action={first} />;
    }
    return (
      <>
        <div className="sticky top-0 z-10 flex min-h-11 items-center gap-3 border-b bg-surface px-4 py-1.5 text-[13px]">
          {ticked.length > 0 ? (
            <BulkBar ticks={ticks} total={page.total} onAct={act}>
              {uses.includes("forks") && <ForkTasks choice={selection} />}
            </BulkBar>
          ) : (
            <Matches page={page} />
          )}
          <Pager next={page.next} trail={trail} onTurn={turn} />
        </div>
        <div className={stale ? "opacity-60 transition-opacity delay-200" : undefined}>
          <TaskTable slug={slug} tasks={page.tasks} ticks={ticks} />
        </div>
      </>
    );
  }

  return (
    <div className="space-y-3">
      <PageHeader
        title="Tasks"
        actions={
          !empty && (
            <>
              <ButtonLink prefetch={false} href={withQuery(`/projects/${slug}/export`, filter)}>
                <Download />
                Export these
              </ButtonLink>
              <ButtonLink
                prefetch={false}
                href={withQuery(`/projects/${slug}/releases`, { ...filter, freeze: "1" })}
              >
                <Snowflake />
                Freeze a release
              </ButtonLink>
            </>
          )
        }
      />
      {!empty && <FilterBar {...filters} />}
      {acknowledge && (
        <Notice tone="warn">You will never be given a blind pass on the tasks that are listed here.</Notice>
      )}
      {!!data?.withheld && (isRevealing(filter) || filter.person || filter.import) && (
        <Notice>
          This filter leaves out {count(data.withheld, "task")} hidden from you while you label.
        </Notice>
      )}
      <Card flush aria-busy={stale}>
        {problem?.code === "would-expose" ? (
          <ExposureWarning
            onShow={giveAcknowledgement}
            onDrop={() => filters.change(Object.fromEntries(REVEALING_KEYS.map((key) => [key, ""])))}
          />
        ) : problem?.code === "invalid" ? (
          <NoMatch cause={problem.detail} onClear={filters.clear} />
        ) : (
          <Loaded query={query}>{results}</Loaded>
        )}
      </Card>
      {request && (
        <BulkDialog
          request={request}
          onClose={(acted) => {
            setRequest(undefined);
            if (acted) ticks.clear();
          }}
        />
      )}
    </div>
  );
}
