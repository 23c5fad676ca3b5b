"use client";

import { CircleCheck } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { messageOf } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { TimeAgo } from "@/components/ui/time-ago";
import { usePages } from "@/lib/client/pages";
import { useApi } from "@/lib/client/queries";
import type { InboxItem } from "@/lib/contracts/task-list";
import { count, number } from "@/lib/domain/wording";
import { KINDS } from "./kinds";
import { NextAction } from "./next-action";
import { SupplyGoal } from "./supply-goal";

/** One long section should not push the others off the page. */
const FIRST = 8;

export function Inbox(): ReactNode {
  const { slug } = useProject();
  const query = useApi("GET /projects/{slug}/inbox", { slug, limit: FIRST });
  const open = useApi("GET /projects/{slug}/questions/count", { slug }).data?.open ?? 0;
  return (
    <div className="space-y-4">
      <PageHeader title="Inbox" description="Tasks that only a lead can move." />
      {open > 0 && (
        <Notice
          title={`${number(open)} ${open === 1 ? "appeal or question waits" : "appeals and questions wait"} for a reply`}
          action={
            <ButtonLink size="sm" href={`/projects/${slug}/questions`}>
              Reply
            </ButtonLink>
          }
        />
      )}
      <Loaded query={query}>
        {({ items, counts }) =>
          items.length === 0 ? (
            <Card flush>
              <EmptyState
                icon={CircleCheck}
                title={open > 0 ? "No task needs a lead" : "Nothing needs a lead"}
                description="Tasks come here when they are disputed, flagged, missing a goal or stuck."
              />
            </Card>
          ) : (
            <div className="space-y-4">
              {KINDS.filter(({ kind }) => counts[kind] > 0).map((section) => (
                <Section
                  key={section.kind}
                  {...section}
                  slug={slug}
                  total={counts[section.kind]}
                  items={items.filter(({ kind }) => kind === section.kind)}
                />
              ))}
            </div>
          )
        }
      </Loaded>
    </div>
  );
}

interface SectionProps {
  kind: InboxItem["kind"];
  slug: string;
  title: string;
  description: string;
  total: number;
  items: InboxItem[];
}

function Section({ slug, kind, title, description, total, items }: SectionProps): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const more = usePages("GET /projects/{slug}/inbox", { slug, kind }, { enabled: expanded });
  const shown = more.data?.flatMap((page) => page.items) ?? items;
  return (
    <Card
      flush
      aria-label={title}
      description={description}
      title={
        <>
          {title} <Badge className="ml-1">{number(total)}</Badge>
        </>
      }
    >
      <ul className="divide-y divide-line">
        {shown.map((item) => (
          <Item key={item.task.id} slug={slug} item={item} />
        ))}
      </ul>
      {shown.length < total && (
        <div className="flex items-center justify-between border-t px-4 py-2 text-[13px] text-muted">
          The oldest {shown.length} of {number(total)}
          {more.error && (
            <span role="alert" className="text-bad">
              {messageOf(more.error)}
            </span>
          )}
          <Button
            size="sm"
            variant="ghost"
            pending={more.isFetching}
            onClick={() => (expanded ? void more.fetchNextPage() : setExpanded(true))}
          >
            Show more
          </Button>
        </div>
      )}
    </Card>
  );
}

function Item({ slug, item }: { slug: string; item: InboxItem }): ReactNode {
  const { kind, task, reason } = item;
  return (
    <li className="px-4 py-3">
      <div className="flex items-center gap-2">
        <div className="mr-4 min-w-0 flex-1">
          <Link
            href={`/projects/${slug}/tasks/${task.id}`}
            prefetch={false}
            className="block w-fit max-w-full truncate font-medium hover:underline"
          >
            {task.goal || task.trajectoryId}
          </Link>
          <p className="truncate text-xs/5 text-muted">
            {task.goal && `${task.trajectoryId} · `}
            {count(task.stepCount, "step")} · <TimeAgo date={task.stateSince} />
          </p>
          {kind !== "needs_goal" && <p className="text-[13px] wrap-anywhere whitespace-pre-wrap">{reason}</p>}
        </div>
        <NextAction slug={slug} item={item} />
      </div>
      {kind === "needs_goal" && <SupplyGoal task={task} />}
    </li>
  );
}
