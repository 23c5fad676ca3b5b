"use client";

import { ArrowLeft, ChevronDown, ChevronUp } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { useLastList } from "./last-list";

interface Place {
  slug: string;
  id: string;
}

/** To the tasks before and after this one on the page of the list that led here. */
export function Neighbours({ slug, id, hrefOf }: Place & { hrefOf(id: string): string }): ReactNode {
  const router = useRouter();
  const ids = useLastList(slug, id)?.ids ?? [];
  const position = ids.indexOf(id);
  const moves = [
    { key: "[", label: "Previous task", Icon: ChevronUp, to: ids[position - 1] },
    { key: "]", label: "Next task", Icon: ChevronDown, to: ids[position + 1] },
  ].map((move) => ({ ...move, run: () => move.to && router.push(hrefOf(move.to)) }));
  useShortcuts(
    moves.map(({ key, label, to, run }) => ({
      id: `tasks.${key}`,
      keys: [key],
      label,
      group: "Move",
      enabled: !!to,
      run,
    })),
  );

  if (ids.length < 2) return null;
  return (
    <div className="flex items-center">
      <span className="mr-1.5 text-xs whitespace-nowrap text-muted tabular-nums">
        {position + 1} of {ids.length} listed
      </span>
      {moves.map(({ key, label, Icon, to, run }) => (
        <IconButton key={key} size="sm" label={label} keys={key} disabled={!to} onClick={run}>
          <Icon />
        </IconButton>
      ))}
    </div>
  );
}

export function ListLinks({ slug, id }: Place): ReactNode {
  const all = `/projects/${slug}/tasks`;
  const address = useLastList(slug, id)?.address ?? all;
  return (
    <div className="flex h-7 items-center justify-between">
      <Link href={address} className="inline-flex items-center gap-1 text-[13px] text-muted hover:text-ink">
        <ArrowLeft aria-hidden className="size-3.5" />
        {address === all ? "All tasks" : "Back to the list"}
      </Link>
      <Neighbours slug={slug} id={id} hrefOf={(other) => `${all}/${other}`} />
    </div>
  );
}
