"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Segmented } from "@/components/ui/segmented";
import { Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import type { ImportNotice, ImportView } from "@/lib/contracts/imports";
import { count } from "@/lib/domain/wording";

type Kind = ImportNotice["kind"];

const PAGE = 100;
/** Ends the message for each unknown file. Once is enough. */
const FORMAT_LIST = / Supported formats[\w,: -]{1,1000}\.$/;

function NoticeList({
  job: { id, status },
  kind,
  total,
}: {
  job: ImportView;
  kind: Kind;
  total: number;
}): ReactNode {
  const query = useInfiniteQuery({
    // While a preview is read, the first page is fetched again until it is full.
    queryKey: ["GET /imports/{id}/notices", { id, kind }, status, Math.min(total, PAGE + 1)],
    placeholderData: keepPreviousData,
    queryFn: ({ pageParam, signal }) =>
      api("GET /imports/{id}/notices", { id, kind, cursor: pageParam, limit: PAGE }, { signal }),
    initialPageParam: 0,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ notices }) => notices),
  });
  return (
    <Loaded query={query}>
      {(notices) => (
        <div
          tabIndex={0}
          role="group"
          aria-label="What the import reported"
          className="min-h-0 overflow-y-auto -outline-offset-2"
        >
          <ul className="divide-y divide-line text-[13px] wrap-anywhere">
            {notices.map(({ file, line, cause }, index) => (
              <li key={index} className="px-4 py-2">
                <p className="font-mono text-xs text-muted">
                  {file}
                  {line !== null && `, line ${line}`}
                </p>
                <p>{index === 0 ? cause : cause.replace(FORMAT_LIST, "")}</p>
              </li>
            ))}
          </ul>
          {notices.length < total && (
            <div className="flex items-center gap-3 border-t px-4 py-2 text-xs text-muted">
              The first {notices.length.toLocaleString("en")} of {total.toLocaleString("en")}
              {query.hasNextPage && (
                <Button
                  size="sm"
                  pending={query.isFetchingNextPage}
                  onClick={() => void query.fetchNextPage()}
                >
                  Show more
                </Button>
              )}
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}

/** An import's problems, warnings and skipped files, the gravest first. With `fill`, in whatever height is left. */
export function ImportNotices({ job, fill }: { job: ImportView; fill?: boolean }): ReactNode {
  const { summary } = job;
  const [chosen, choose] = useState<Kind>();
  const kinds = (
    [
      ["problem", "problem", summary.problems],
      ["warning", "warning", summary.warnings],
      ["skipped", "skipped file", summary.skipped],
    ] as const
  )
    .filter(([, , total]) => total > 0)
    .map(([value, noun, total]) => ({ value, total, label: count(total, noun) }));
  const shown = kinds.find(({ value }) => value === chosen) ?? kinds.at(0);
  if (!shown) return null;
  return (
    <div className={`flex max-h-76 min-h-0 flex-col border-t ${fill ? "lg:max-h-none" : ""}`}>
      <div className="px-4 pt-3 pb-1">
        {kinds.length > 1 ? (
          <Segmented
            className="max-w-full flex-wrap"
            label="Kind of report"
            value={shown.value}
            onChange={choose}
            options={kinds}
          />
        ) : (
          <h3 className="text-xs font-medium">{shown.label}</h3>
        )}
      </div>
      <NoticeList key={shown.value} job={job} kind={shown.value} total={shown.total} />
    </div>
  );
}
