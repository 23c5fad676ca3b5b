import { keepPreviousData } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useRef } from "react";
import { useProject } from "@/components/shell/use-project";
import { Dialog } from "@/components/ui/dialog";
import { PageTurner } from "@/components/ui/page-turner";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import type { BoardFilter, BoardRow, JudgedStep } from "@/lib/contracts/leaderboard";
import { count, number } from "@/lib/domain/wording";
import { useOpened } from "./address";
import { LabelName } from "./confusion-card";
import { LABEL_NAMES, SHARED_TITLES } from "./wording";

function Opinion({ name, label, reason, failure }: JudgedStep["signals"][number]): ReactNode {
  return (
    <div role="group" aria-label={name} className="min-w-0">
      <p className="mb-0.5 flex items-center gap-2">
        <LabelName label={label} /> <span className="truncate text-xs text-muted">{name}</span>
      </p>
      {reason ? (
        <p className="whitespace-pre-line">{reason}</p>
      ) : (
        <p className="text-muted">
          {failure
            ? `It failed on this run: ${failure}`
            : label === null
              ? "No prediction."
              : "No reason given."}
        </p>
      )}
    </div>
  );
}

function StepItem({ taskId, trajectoryId, goal, step, text, actions, gold, signals }: JudgedStep): ReactNode {
  const carried =
    gold.root !== undefined && `Carries the error of step ${gold.root + 1}. ${gold.reason ?? ""}`;
  return (
    <li className="overflow-clip rounded-lg border text-[13px] wrap-anywhere">
      <div className="space-y-1 border-b bg-sunken/50 px-4 py-2.5">
        <p className="flex gap-3">
          <Link
            href={`/inspect/${taskId}?step=${step + 1}`}
            prefetch={false}
            className="max-w-1/2 shrink-0 truncate font-medium text-accent hover:underline"
          >
            Step {number(step + 1)} of {trajectoryId}
          </Link>
          <span className="truncate text-muted" title={goal}>
            {goal}
          </span>
        </p>
        {text && <p className="line-clamp-3">{text}</p>}
        {actions.map(({ call, result }, at) => (
          <div key={at} className="font-mono text-xs">
            <p className="line-clamp-2">{call}</p>
            {result && <p className="truncate text-muted">→ {result}</p>}
          </div>
        ))}
      </div>
      <div className="grid gap-x-6 gap-y-3 px-4 py-3 md:grid-cols-2">
        <Opinion name="Gold" label={gold.label} reason={carried || gold.reason} />
        {signals.map((signal) => (
          <Opinion key={signal.name} {...signal} />
        ))}
      </div>
    </li>
  );
}

function Steps({
  title,
  signal,
  filter,
}: {
  title: string;
  signal?: string;
  filter: BoardFilter;
}): ReactNode {
  const { slug } = useProject();
  const [opened, open] = useOpened();
  const { page = 1 } = opened;
  const query = useApi(
    "GET /projects/{slug}/leaderboard/steps",
    { slug, ...filter, ...opened, signal, page },
    { placeholderData: keepPreviousData, refetchOnWindowFocus: false },
  );
  const list = useRef<HTMLUListElement>(null);
  function turn(next: number): void {
    open({ ...opened, page: next });
    list.current?.scrollIntoView();
  }
  return (
    <Dialog
      open
      size="xl"
      onOpenChange={() => open({})}
      title={title}
      description={query.data && count(query.data.total, "step")}
    >
      <Loaded query={query}>
        {({ steps, pages }) => (
          <div aria-busy={query.isPlaceholderData} className="space-y-3 aria-busy:opacity-60">
            {steps.length === 0 && <EmptyState title="No such steps" />}
            <ul ref={list} aria-label="Steps" className="space-y-3">
              {steps.map((step) => (
                <StepItem key={`${step.taskId} ${step.step}`} {...step} />
              ))}
            </ul>
            <PageTurner page={page} pages={pages} onTurn={turn} />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

/** The steps that the address names, if it names any. */
export function StepsDialog({ signal, filter }: { signal?: BoardRow; filter: BoardFilter }): ReactNode {
  const [{ gold, said, shared }] = useOpened();
  if (shared) return <Steps title={SHARED_TITLES[shared]} filter={filter} />;
  if (!signal || !gold || !said) return null;
  const answer = said === "missing" ? "gave no label" : `said ${LABEL_NAMES[said]}`;
  return (
    <Steps
      title={`Gold is ${LABEL_NAMES[gold]}, and ${signal.name} ${answer}`}
      signal={signal.id}
      filter={filter}
    />
  );
}
