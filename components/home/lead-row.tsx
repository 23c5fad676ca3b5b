"use client";

import type { ReactNode } from "react";
import { KINDS } from "@/components/inbox/kinds";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Skeleton } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { number } from "@/lib/domain/wording";

export function LeadRow({ slug }: { slug: string }): ReactNode {
  const { data, error } = useApi("GET /projects/{slug}/inbox", { slug });
  const asked = useApi("GET /projects/{slug}/questions/count", { slug }).data?.open;
  const tasks = KINDS.flatMap(({ kind, title }) =>
    data?.counts[kind] ? [{ title, total: data.counts[kind] }] : [],
  );
  const waiting = asked ? [...tasks, { title: "Appeals and questions", total: asked }] : tasks;
  return (
    <li className="flex min-h-13 items-center gap-4 px-4 py-2.5">
      <span className="w-20 shrink-0 font-medium">Lead</span>
      <div className="flex min-w-0 flex-1 flex-wrap gap-x-4 gap-y-1 text-muted">
        {!data && (error?.message ?? <Skeleton className="h-4 w-48" />)}
        {data && waiting.length === 0 && "Nothing needs a lead."}
        {waiting.map(({ title, total }) => (
          <span key={title} className="flex items-center gap-1.5">
            {title} <Badge tone="warn">{number(total)}</Badge>
          </span>
        ))}
      </div>
      {waiting.length > 0 && (
        <ButtonLink className="w-32" href={`/projects/${slug}/${tasks.length > 0 ? "inbox" : "questions"}`}>
          Open inbox
        </ButtonLink>
      )}
    </li>
  );
}
