import clsx from "clsx";
import { Bell as BellIcon, BellOff } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { messageOf } from "@/components/accounts/form";
import { MorePages } from "@/components/ui/more-pages";
import { usePages } from "@/lib/client/pages";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Popover } from "@/components/ui/popover";
import { EmptyState, Loaded } from "@/components/ui/states";
import { TimeAgo } from "@/components/ui/time-ago";
import { useAction } from "@/lib/client/queries";
import type { NoticeView } from "@/lib/contracts/notices";

const REFRESH = 60_000;

function Item({ notice, onFollow }: { notice: NoticeView; onFollow(): void }): ReactNode {
  const { text, count, read, project, href, at } = notice;
  return (
    <li>
      <Link
        href={href}
        prefetch={false}
        className="flex gap-2.5 px-3 py-2.5 -outline-offset-2 hover:bg-sunken/60"
        onClick={onFollow}
      >
        <span
          {...(!read && { role: "img", "aria-label": "Unread" })}
          className={clsx("mt-1.5 size-2 shrink-0 rounded-full", !read && "bg-gold")}
        />
        <span className="min-w-0 flex-1">
          <span className={clsx("block text-[13px]/5 wrap-anywhere", read ? "text-muted" : "font-medium")}>
            {text}
          </span>
          <span className="block truncate text-xs/5 text-muted">
            <TimeAgo date={at} /> · {project.name}
          </span>
        </span>
        {count > 1 && <Badge>{count} times</Badge>}
      </Link>
    </li>
  );
}

export function Bell(): ReactNode {
  const [open, setOpen] = useState(false);
  const query = usePages("GET /notices", {}, { refetchInterval: REFRESH });
  const marking = useAction("POST /notices/read");
  const { unread = 0, notices: [newest] = [] } = query.data?.[0] ?? {};
  const mark = (id: number, older?: boolean): void =>
    marking.mutate({ id, older }, { onError: (error) => toast.error(messageOf(error)) });

  function follow({ id, read }: NoticeView): void {
    setOpen(false);
    if (!read) mark(id);
  }

  function toggle(next: boolean): void {
    setOpen(next);
    if (next) void query.refetch();
  }

  return (
    <Popover
      label="Notices"
      align="end"
      className="flex max-h-[min(32rem,var(--radix-popover-content-available-height))] w-96 flex-col overflow-hidden"
      open={open}
      onOpenChange={toggle}
      trigger={
        <IconButton label={unread > 0 ? `Notices: ${unread} unread` : "Notices"} className="relative">
          <BellIcon />
          {unread > 0 && (
            <span className="absolute -top-0.5 left-3.5 min-w-4 rounded-full bg-gold px-1 text-[10px]/4 font-semibold text-on-gold tabular-nums">
              {unread > 9 ? "9+" : unread}
            </span>
          )}
        </IconButton>
      }
    >
      <div className="flex h-10 shrink-0 items-center justify-between border-b pr-1.5 pl-3">
        <h2 className="text-[13px] font-semibold">Notices</h2>
        {newest && unread > 0 && (
          <Button size="sm" variant="ghost" pending={marking.isPending} onClick={() => mark(newest.id, true)}>
            Mark all as read
          </Button>
        )}
      </div>
      <Loaded query={query}>
        {(pages) =>
          newest ? (
            <div className="min-h-0 overflow-y-auto">
              <ul className="divide-y divide-line">
                {pages
                  .flatMap(({ notices }) => notices)
                  .map((notice) => (
                    <Item key={notice.id} notice={notice} onFollow={() => follow(notice)} />
                  ))}
              </ul>
              <MorePages query={query} />
            </div>
          ) : (
            <EmptyState
              icon={BellOff}
              title="No notices"
              description="Replies, rulings and changes in your projects show here."
            />
          )
        }
      </Loaded>
    </Popover>
  );
}
